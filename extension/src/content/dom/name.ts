import { LABEL_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { accessibleName } from "./accname.ts";
import { isScroller } from "./clips.ts";
import { iconNameOf } from "./icon.ts";
import { roleOf } from "./role.ts";
import { tidy } from "./secrets.ts";
import { isEditable } from "./state.ts";
import { rawTextOf, textOf } from "./text.ts";
import { attr, firstIn, matches, nextOf, parentOf, previousOf } from "./tree.ts";

export { textOf };

const FIELD = "input:not([type=hidden]), select, textarea";
const CONTROL = `${FIELD}, button, [role=button], [role=menu]`;
const TICKED = /^(?:checkbox|radio|switch)$/;
const NEARBY_LENGTH = 80;
const NEARBY_LEVELS = 3;

export function nameOf(element: Element): string {
  return tidy(accessibleName(element), LABEL_LENGTH);
}

/** The text that stands beside a field, where a person would read its name. Another field ends the search. */
function textBeside(field: Element, step: (node: Node) => Node | null): string {
  let from: Element | null = field;
  for (let level = 0; from && level < NEARBY_LEVELS; level++, from = parentOf(from)) {
    for (let node = step(from), left = 6; node && left > 0; node = step(node), left--) {
      if (node instanceof Element && (matches(node, CONTROL) || firstIn(node, CONTROL))) return "";
      const text = node instanceof Element ? rawTextOf(node, NEARBY_LENGTH) : node instanceof Text ? node.data : "";
      if (/[\p{L}\p{N}]/u.test(text)) return text.trim().length <= NEARBY_LENGTH ? text : "";
    }
  }
  return "";
}

function fallbackOf(element: Element, role: string): string {
  if (TICKED.test(role) && matches(element, FIELD)) {
    return textBeside(element, nextOf) || textBeside(element, previousOf) || iconNameOf(element);
  }
  // What a field holds is its value, and never its name.
  if (isEditable(element) || matches(element, "select, input:is([type=file], [type=range])")) {
    return attr(element, "data-placeholder") || textBeside(element, previousOf) || iconNameOf(element);
  }
  const heading = isScroller(element) && firstIn(element, "h1, h2, h3, h4, h5, h6, caption");
  // A row keeps its label when hovering shows its buttons.
  const own = rawTextOf(heading || element, LABEL_LENGTH, (inner) => matches(inner, `${CONTROL}, li ul`));
  return own.trim() || rawTextOf(element, LABEL_LENGTH).trim() || iconNameOf(element);
}

/** What the table calls an element: its accessible name, or else the best that the page offers. */
export function labelOf(element: Element, role = roleOf(element)): string {
  const name = tidy(accessibleName(element, role), LABEL_LENGTH);
  return name || tidy(fallbackOf(element, role), NEARBY_LENGTH);
}
