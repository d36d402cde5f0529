// A content script sends what a person could see of its page as a flat list of tokens, already redacted. Everything
// else about reading is pure, and works on that.

/** An element. ARIA roles are folded into `tag`, so that a `role="row"` is a `tr`. */
export interface Mark {
  tag: string;
  /** It starts and ends a line. */
  block?: boolean;
  classes?: string;
  href?: string;
  /** What the page calls it apart from its text: `aria-label`, `title` or `alt`. */
  label?: string;
  colspan?: number;
  rowspan?: number;
  /** `row` for a cell that heads its row. */
  scope?: string;
  /** A cell's `aria-colindex`. */
  column?: number;
  /** Its number in the whole list, as the page states it. For an `ol`, the number of the first item. */
  place?: number;
  /** The length of the whole list, as the page states it. */
  size?: number;
  /** The page's own identifier of a record. */
  key?: string;
  /** The page's own name for a field. */
  field?: string;
  /** It is the element that the caller's ref names. */
  chosen?: boolean;
  busy?: boolean;
  /** Its top edge, with all scrolling undone. */
  y?: number;
  /** It is positioned absolutely, so its place on the screen need not follow its place in the document. */
  floats?: boolean;
  /** For a scroller: how far it is scrolled, how far it can be, and its own height. */
  scrolled?: number;
  range?: number;
  height?: number;
  /** It is a control that leads to more of a list. */
  pager?: string;
  /** The content script's number for a frame, a scroller or a pager. The worker turns the last two into `ref`. */
  id?: number;
  ref?: string;
}

export const CLOSE = 0;

/** Text, the start of an element, or the end of the last one started. */
export type Token = string | Mark | typeof CLOSE;

const FIELDS: Record<string, string> = {
  tag: "string",
  block: "boolean",
  classes: "string",
  href: "string",
  label: "string",
  colspan: "number",
  rowspan: "number",
  scope: "string",
  column: "number",
  place: "number",
  size: "number",
  key: "string",
  field: "string",
  chosen: "boolean",
  busy: "boolean",
  y: "number",
  floats: "boolean",
  scrolled: "number",
  range: "number",
  height: "number",
  pager: "string",
  id: "number",
} satisfies Record<Exclude<keyof Mark, "ref">, string>;

function isToken(token: unknown): boolean {
  if (typeof token === "string" || token === CLOSE) return true;
  if (typeof token !== "object" || token === null || !("tag" in token)) return false;
  for (const field in token) if (typeof Reflect.get(token, field) !== FIELDS[field]) return false;
  return true;
}

/** A schema would take longer over a large page's tokens than reading the page does. */
export function areTokens(tokens: unknown): tokens is Token[] {
  return Array.isArray(tokens) && tokens.every(isToken);
}
