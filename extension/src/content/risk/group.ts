import type { Control } from "../../links/page/risk.ts";
import { rawTextOf } from "../dom/text.ts";
import { closest, contains, firstIn, matches, parentOf } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { BUTTONS, ROWS } from "./controls.ts";
import { findAll, isSmall } from "./parts.ts";

const FIELDS = "input:not([type=hidden], [type=submit], [type=button]), textarea, [contenteditable]";
const STYLED_MAIN =
  "[class*=primary i], [class*=submit i], [class*=danger i], [class*=destructive i], [id*=submit i], [data-testid*=submit i]";
/** The last button of a row, a toolbar or the page's frame ends nothing. */
const ASIDE = `${ROWS}, [role=toolbar], [role=menu], [role=banner], [role=contentinfo], body > :is(header, footer)`;

function hasSubject(group: Element): boolean {
  const prose = rawTextOf(group, 1, (inner) => matches(inner, `${BUTTONS}, a`));
  return prose.trim() !== "" || Boolean(firstIn(group, FIELDS));
}

/** The nearest element around a control that also holds what the control is about: a field, or some prose. */
export function groupOf(control: Element): Element {
  let group = control;
  for (let up = parentOf(group); up && group !== document.body && isSmall(up); up = parentOf(up)) {
    group = up;
    if (hasSubject(group)) break;
  }
  return group;
}

/** How likely a button is the one that goes ahead with its group. */
export function rankOf(button: Element, { submits, opens }: Control): Control["rank"] {
  if (submits) return "main";
  if (!matches(button, BUTTONS)) return undefined;
  if (matches(button, STYLED_MAIN)) return "main";
  if (opens || closest(button, (up) => matches(up, ASIDE))) return undefined;
  const last = findAll(groupOf(button), BUTTONS).findLast(isShown);
  return last && contains(button, last) ? "last" : undefined;
}
