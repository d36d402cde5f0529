import type { Mark } from "../../../../packages/core/src/read/marks.ts";
import type { Capture } from "../../links/page/read.ts";
import { attr, closest, matches, tagOf } from "../dom/tree.ts";

/** The tag that stands for each role, or for another tag of the same meaning. */
const BY_ROLE = new Map(
  Object.entries({
    table: "table grid treegrid",
    tr: "row",
    td: "cell gridcell",
    th: "columnheader rowheader",
    li: "listitem",
    ul: "list",
    main: "main",
    nav: "navigation menu menubar search",
    aside: "complementary",
    banner: "banner",
    contentinfo: "contentinfo",
    dialog: "dialog alertdialog",
    alert: "alert status",
  }).flatMap(([tag, roles]) => roles.split(" ").map((role) => [role, tag])),
);
const BY_TAG = new Map(
  Object.entries({ b: "strong", i: "em", tt: "code", kbd: "code", samp: "code", frame: "iframe" }),
);
const INLINE_WITH_MEANING = new Set(["strong", "em", "code"]);
const INLINE = /^(?:inline|contents|ruby|math)/;
const BLOCKS = new Set(["table", "tr", "td", "th", "iframe"]);

const KEYS = ["data-id", "data-key", "data-row-key", "data-row-id", "data-item-id", "row-id"];
const PLACES = ["aria-rowindex", "aria-posinset", "data-index"];
const FIELD_NAMES = ["itemprop", "data-field", "data-label", "col-id"];
const NAME_LENGTH = 200;

function firstOf(element: Element, names: string[]): string | undefined {
  for (const name of names) {
    const value = attr(element, name);
    if (value) return value;
  }
  return undefined;
}

function numberIn(element: Element, ...names: string[]): number | undefined {
  const number = Number.parseInt(firstOf(element, names) ?? "", 10);
  return number >= 0 && number < 1e9 ? number : undefined;
}

function meaningOf(element: Element, role: string | null): string {
  const tag = tagOf(element);
  if (role === "heading") return `h${Math.min(numberIn(element, "aria-level") || 2, 6)}`;
  if (tag === "table" && (role === "presentation" || role === "none")) return "div";
  const byRole = role && BY_ROLE.get(role);
  if (byRole) return byRole;
  if (tag !== "header" && tag !== "footer") return BY_TAG.get(tag) ?? tag;
  // https://www.w3.org/TR/html-aam-1.0/#el-header-ancestorbody
  if (closest(element, (one) => matches(one, "article, aside, main, nav, section, li, [role=main]"))) return "div";
  return tag === "header" ? "banner" : "contentinfo";
}

/** A link to `#` or to a script is a button in all but name. */
function leadsSomewhere(link: HTMLAnchorElement): boolean {
  return attr(link, "href") !== "#" && /^(?:https?|mailto|tel):$/.test(link.protocol);
}

function describeCell(mark: Mark, cell: Element, role: string | null): void {
  mark.colspan = numberIn(cell, "colspan", "aria-colspan");
  mark.rowspan = numberIn(cell, "rowspan", "aria-rowspan");
  mark.column = numberIn(cell, "aria-colindex");
  if (role === "rowheader" || attr(cell, "scope")?.toLowerCase() === "row") mark.scope = "row";
}

function describeStructure(mark: Mark, element: Element): void {
  if (!Element.prototype.hasAttributes.call(element)) return;
  mark.key = firstOf(element, KEYS)?.slice(0, NAME_LENGTH);
  mark.field = firstOf(element, FIELD_NAMES);
  mark.place ??= numberIn(element, ...PLACES);
  mark.size = numberIn(element, "aria-rowcount", "aria-setsize");
  mark.busy = attr(element, "aria-busy") === "true" || undefined;
}

/** What an element means to a reader, or undefined where only its text matters. Its strings are not yet redacted. */
export function markOf(element: Element, display: string, detail: Capture["detail"]): Mark | undefined {
  const role = attr(element, "role");
  const tag = meaningOf(element, role);
  const block = BLOCKS.has(tag) || !INLINE.test(display);
  const isLink = element instanceof HTMLAnchorElement && leadsSomewhere(element);
  const structured = detail === "structure" || detail === "layout";
  if (!block && !isLink && !structured && !(detail === "links" && (tag === "img" || INLINE_WITH_MEANING.has(tag)))) {
    return undefined;
  }
  const mark: Mark = { tag };
  if (block) mark.block = true;
  if (block || structured) mark.classes = attr(element, "class")?.trim().slice(0, NAME_LENGTH).replace(/\s+/g, " ");
  if (isLink) mark.href = detail === "text" ? "" : element.href;
  if (tag === "td" || tag === "th") describeCell(mark, element, role);
  else if (tag === "tr") mark.place = numberIn(element, "aria-rowindex");
  else if (tag === "ol") mark.place = numberIn(element, "start");
  else if (tag === "img" && detail !== "text") mark.label = firstOf(element, ["alt"]);
  else if ((isLink || tag === "table") && detail !== "text") mark.label = firstOf(element, ["aria-label", "title"]);
  if (structured) describeStructure(mark, element);
  return mark;
}
