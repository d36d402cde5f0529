import { JevtabError } from "../protocol/errors.ts";

/** Where a read goes on: at this item, and within a long one at this character. */
export interface Position {
  item: number;
  offset: number;
}

export const START: Position = { item: 0, offset: 0 };

/** A cursor holds a position, and the stamp of what it is a position in. */
export function cursorOf({ item, offset }: Position, stamp: string): string {
  return `${item}.${offset}.${stamp}`;
}

export function parseCursor(cursor: string): Position & { stamp: string } {
  const [, item, offset, stamp] = /^(\d{1,9})\.(\d{1,9})\.([\w-]+)$/.exec(cursor) ?? [];
  if (stamp) return { item: Number(item), offset: Number(offset), stamp };
  throw new JevtabError("bad_input", "That is not a cursor.", {
    fix: "Pass the `cursor` of the last result as it is.",
  });
}

/** A short hash (FNV-1a, twice) by which a change is noticed. It is no defence against a page that lies. */
export function stampOf(texts: Iterable<string>): string {
  let [one, other] = [0x811c9dc5, 0x2545f491];
  for (const text of texts) {
    for (let place = 0; place <= text.length; place++) {
      const unit = place < text.length ? text.charCodeAt(place) : 0;
      one = Math.imul(one ^ unit, 0x01000193);
      other = Math.imul(other ^ unit, 0x5bd1e995) ^ (other >>> 15);
    }
  }
  return (one >>> 0).toString(36) + (other >>> 0).toString(36);
}

/** Where to end a piece of at most `length` that begins at `start`: after a line, sentence or word, if one is near. */
export function cutAt(text: string, start: number, length: number): number {
  if (text.length - start <= length) return text.length;
  const piece = text.slice(start, start + length);
  for (const mark of ["\n", ". ", "。", " "]) {
    const place = piece.lastIndexOf(mark);
    if (place > length / 2) return start + place + mark.length;
  }
  return start + length - (/[\ud800-\udbff]$/.test(piece) ? 1 : 0);
}

/** Text from a position on, up to `room` characters. The pages of one text, put together, are that text exactly. */
export function pageOfText(
  count: number,
  render: (item: number) => string,
  from: Position,
  room: number,
): { text: string; next?: Position } {
  let text = "";
  for (let { item, offset } = from; item < count; item++, offset = 0) {
    const whole = render(item);
    const left = room - text.length;
    if (whole.length - offset > left) {
      const end = left < room / 2 ? offset : cutAt(whole, offset, left);
      return { text: text + whole.slice(offset, end), next: { item, offset: end } };
    }
    text += whole.slice(offset);
  }
  return { text };
}

/** Cuts every string in a value to `length`, and every list to as many entries. */
function clipped<T>(value: T, length: number): T {
  const cut = (_: string, part: unknown): unknown => {
    if (Array.isArray(part)) return part.slice(0, length);
    return typeof part === "string" && part.length > length ? `${part.slice(0, cutAt(part, 0, length))}…` : part;
  };
  return JSON.parse(JSON.stringify(value, cut));
}

/** The length of a value as JSON, near enough, without making that JSON. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length + 3;
  if (Array.isArray(value)) return value.reduce((sum: number, part) => sum + sizeOf(part), 2);
  return typeof value === "object" && value !== null ? sizeOf(Object.entries(value)) : 4;
}

export interface PageOfItems<T> {
  items: T[];
  next?: Position;
  /** The one item was larger than the whole room, and its texts were cut short. */
  cut?: boolean;
}

/** Whole items from a position on, up to `room` characters. It always gives one, so that reading moves on. */
export function pageOfItems<S, T>(
  sources: S[],
  render: (source: S) => T,
  from: Position,
  room: number,
): PageOfItems<T> {
  const items: T[] = [];
  const at = (item: number): Position | undefined => (item < sources.length ? { item, offset: 0 } : undefined);
  let left = room;
  for (const source of sources.slice(from.item)) {
    let item = render(source);
    left -= sizeOf(item);
    if (left < 0 && items.length > 0) break;
    if (left < 0) {
      for (let length = room; length >= 16 && sizeOf(item) > room; length >>= 1) item = clipped(item, length);
      return { items: [item], next: at(from.item + 1), cut: true };
    }
    items.push(item);
  }
  return { items, next: at(from.item + items.length) };
}
