import { CONTEXT_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { inherited } from "../dom/inherited.ts";
import { memo, perTask } from "../dom/memo.ts";
import { nameOf } from "../dom/name.ts";
import { textOf } from "../dom/text.ts";
import { contains, firstElementOf, firstIn, matches, parentOf, previousElementOf, read, tagOf } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { HEADING, rowTextsOf } from "./rows.ts";

/** What stands round an element. Each part is empty where the page has none. */
export interface Surroundings {
  row: string[];
  telling: number;
  group: string;
  heading: string;
  dialog: string;
}

export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const NAMED = "[aria-label], [aria-labelledby]";
const GROUP = `fieldset, table:has(> caption), :is(nav, form, section, aside, table, ul, [role]):is(${NAMED})`;
const NAMED_PART = `${GROUP}, ${DIALOG}`;
/** A heading outside one of these does not speak for what is inside. */
const OWN_PART = `${DIALOG}, nav, aside, footer, main, [role=navigation], [role=contentinfo], [role=main]`;
const PART_LENGTH = 60;
const ROW_LENGTH = 80;
const SIBLINGS_SEARCHED = 100;

const headingText = memo((heading) => textOf(heading, PART_LENGTH).replace(/\s*[¶#§]$/, ""));

/** The element if it is a heading, or the heading that it merely wraps, as a card's header does. */
function headingIn(element: Element): Element | undefined {
  for (let inner: Element | null = element, depth = 0; inner && depth < 4; inner = firstElementOf(inner), depth++) {
    if (matches(inner, HEADING)) return isShown(inner) ? inner : undefined;
    if (read(inner, "childElementCount") > 1 && !matches(inner, "header, hgroup, [class*=head], [class*=title]")) break;
  }
  return undefined;
}

const headingsBefore = perTask(() => new Map<Element, Element | undefined>());

function headingBefore(element: Element): Element | undefined {
  if (/^(?:li|tr|td)$/.test(tagOf(element))) return undefined;
  const known = headingsBefore();
  let found: Element | undefined;
  let sibling = previousElementOf(element);
  for (let left = SIBLINGS_SEARCHED; sibling && left > 0; sibling = previousElementOf(sibling), left--) {
    found = headingIn(sibling) ?? known.get(sibling);
    if (found || known.has(sibling)) break;
  }
  known.set(element, found);
  return found;
}

function dialogName(dialog: Element): string {
  const heading = firstIn(dialog, HEADING);
  return clip(nameOf(dialog), PART_LENGTH) || (heading && headingText(heading)) || "dialog";
}

interface Section {
  group: string;
  dialog: string;
  heading: Element | undefined;
}

const NO_SECTION: Section = { group: "", dialog: "", heading: undefined };

function headingOver(element: Element, above: Section): Element | undefined {
  return matches(element, OWN_PART) ? undefined : (headingBefore(element) ?? above.heading);
}

/** The section that an element's content is in. */
const sectionInside = inherited<Section>((element, above = NO_SECTION) => {
  const heading = headingOver(element, above);
  if (!matches(element, NAMED_PART)) return heading === above.heading ? above : { ...above, heading };
  if (matches(element, DIALOG)) return { group: "", dialog: dialogName(element), heading };
  return { group: clip(nameOf(element), PART_LENGTH) || above.group, dialog: above.dialog, heading };
});

export function sectionOf(element: Element): Pick<Surroundings, "group" | "heading" | "dialog"> {
  const section = sectionInside(parentOf(element) ?? element);
  const heading = headingOver(element, section);
  return {
    group: section.group,
    heading: heading && !contains(heading, element) ? headingText(heading) : "",
    dialog: section.dialog,
  };
}

export function surroundingsOf(element: Element): Surroundings {
  const { row, telling } = rowTextsOf(element);
  const { group, heading, dialog } = sectionOf(element);
  return { row, telling, group, heading, dialog };
}

/** What tells an element from others of its name: its row, its group or else its heading, and its dialog. */
export function contextOf(
  element: Element,
  { row, group, heading, dialog } = surroundingsOf(element),
): string | undefined {
  const rowText = clip(row.join(" "), ROW_LENGTH);
  const parts = new Set([rowText, group || (rowText ? "" : heading), dialog]);
  return clip([...parts].filter(Boolean).join(" · "), CONTEXT_LENGTH) || undefined;
}
