import { CONTEXT_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { inherited, nearest } from "../dom/inherited.ts";
import { labelsOf } from "../dom/labels.ts";
import { memo } from "../dom/memo.ts";
import { tidy } from "../dom/secrets.ts";
import { readTexts } from "../dom/text.ts";
import {
  allIn,
  attr,
  firstElementOf,
  firstIn,
  matches,
  nextElementOf,
  parentOf,
  previousElementOf,
  STOP,
  tagOf,
} from "../dom/tree.ts";

// A row is one of a series: a table's row, a list's item, or a card.

export const STATED_ROW = "tr, li, article, [role=row], [role=listitem], [role=article]";
export const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
const NO_ROW_TEXT = "button, select, [role=button], [role=menu], [role=listbox], [role=alert], [contenteditable]";
const CARD_TAGS = /^(?:div|section|form|p|dl)$|-/;
const PIECES_READ = 8;
/** What holds more fields than this is a column of the layout, whose first words say nothing of the rest. */
const CARD_FIELDS = 12;

/** A run of a row's text, within one block and one link. */
export interface Piece {
  text: string;
  /** The link or label that holds it. */
  holder: Element | undefined;
  node: Text;
}

function neighboursOf(element: Element): Element[] {
  return [previousElementOf(element), nextElementOf(element)].filter((one) => one !== null);
}

function firstClassOf(element: Element): string | undefined {
  return attr(element, "class")?.trim().split(/\s/, 1)[0];
}

function isAlike(one: Element, other: Element): boolean {
  const [first, otherFirst] = [firstElementOf(one), firstElementOf(other)];
  if (tagOf(one) !== tagOf(other) || firstClassOf(one) !== firstClassOf(other)) return false;
  return first && otherFirst ? tagOf(first) === tagOf(otherFirst) : tagOf(one).includes("-");
}

const isStatedRow = memo((element) => matches(element, STATED_ROW));

export function isRow(element: Element): boolean {
  if (isStatedRow(element)) return true;
  return CARD_TAGS.test(tagOf(element)) && neighboursOf(element).some((other) => isAlike(element, other));
}

/** The element itself if it is a row, or else the nearest around it. A dialog is in none. */
export const rowAround = inherited<Element | null>((element, above) => {
  if (isRow(element)) return element;
  return above && !matches(element, "dialog, [role$=dialog]") ? above : null;
});

const holderAround = nearest((element) => /^(?:a|label)$/.test(tagOf(element)));

/** The first texts of an element, without those of its buttons. */
export const piecesOf = memo((row: Element): Piece[] => {
  const pieces: Piece[] = [];
  const outerHolder = holderAround(row);
  let open: Piece | undefined;
  const take = (text: string, node?: Text): unknown => {
    const parent = node && parentOf(node);
    const around = parent && holderAround(parent);
    const holder = around && around !== outerHolder ? around : undefined;
    if (!node || holder !== open?.holder) open = undefined;
    if (open) open.text += open.text.length < CONTEXT_LENGTH * 4 ? text : "";
    else if (node && text.trim()) {
      if (pieces.length === PIECES_READ) return STOP;
      open = { text, holder, node };
      pieces.push(open);
    }
    return true;
  };
  // The items of a nested list are rows of their own.
  const nested = (element: Element): boolean => tagOf(row) === "li" && pieces.length > 0 && matches(element, "ul, ol");
  readTexts(row, take, (element) => matches(element, NO_ROW_TEXT) || nested(element));
  return pieces
    .map(({ text, holder, node }) => ({ text: tidy(text, CONTEXT_LENGTH), holder, node }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
});

const isColumn = memo((row) => !isStatedRow(row) && allIn(row, "input, select, textarea").length > CARD_FIELDS);
const hasHeading = memo((card) => firstIn(card, HEADING) !== null);

/** A label that is tied to no field is often all that names the field beside it. */
function hasLooseLabel(card: Element): boolean {
  const [only, second] = piecesOf(card);
  return !second && only?.holder instanceof HTMLLabelElement && only.holder.control === null;
}

/** A card's heading names it. Without one, links alone are a toolbar, and a label marks a form's field. */
function namesCard(card: Element, pieces: Piece[], ownLabel: boolean): boolean {
  return (!ownLabel && pieces.some(({ holder }) => !holder)) || hasHeading(card) || hasLooseLabel(card);
}

/** The texts that it takes to tell a row from those beside it. They go at least up to the first word. */
const tellingOf = memo((row: Element): Piece[] => {
  const all = piecesOf(row);
  const shared = neighboursOf(row).map((other) => {
    const others = piecesOf(other);
    return all.findIndex(({ text }, place) => text !== others[place]?.text);
  });
  const firstWord = all.findIndex(({ text }) => /\p{L}/u.test(text));
  return all.slice(0, Math.max(...shared, firstWord) + 1);
});

function rowOutside(element: Element): Element | null {
  const parent = parentOf(element);
  return parent && rowAround(parent);
}

/** The texts of the nearest row that says more than the control itself does. */
export function rowTextsOf(control: Element): { row: string[]; telling: number } {
  const surfaces = [control, ...labelsOf(control)];
  const isOwn = ({ node }: Piece): boolean => surfaces.some((surface) => Node.prototype.contains.call(surface, node));
  for (let row = rowOutside(control), left = 4; row && left > 0 && !isColumn(row); row = rowOutside(row), left--) {
    const all = piecesOf(row);
    const pieces = all.filter((piece) => !isOwn(piece));
    const ownLabel = surfaces.length > 1 && pieces.length < all.length;
    if (pieces.length > 0 && (isStatedRow(row) || namesCard(row, pieces, ownLabel))) {
      return {
        row: pieces.map(({ text }) => text),
        telling: tellingOf(row).filter((piece) => pieces.includes(piece)).length,
      };
    }
    // The control is what names this row, so no row further out is its own.
    if (all[0] && isOwn(all[0]) && tagOf(row) !== "li") break;
  }
  return { row: [], telling: 0 };
}
