import { CONTEXT_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Row } from "../../links/page/table.ts";
import { parentOf } from "../dom/tree.ts";
import { piecesOf } from "./rows.ts";

export interface Described {
  element: Element;
  row: Row;
}

const HINT_LENGTH = 50;
const LEVELS_SEARCHED = 12;

/** For each element, the texts of the widest part of the page that holds it and none of the others. */
function ownTextsOf(elements: Element[]): string[][] {
  const holders = new Map<Element, number>();
  const paths = elements.map((element) => {
    const path: Element[] = [];
    for (let one = parentOf(element); one && path.length < LEVELS_SEARCHED; one = parentOf(one)) path.push(one);
    for (const one of path) holders.set(one, (holders.get(one) ?? 0) + 1);
    return path;
  });
  return paths.map((path) => {
    const own = path.findLast((one) => holders.get(one) === 1);
    return own ? piecesOf(own).map(({ text }) => text) : [];
  });
}

function extend(row: Row, hint: string): void {
  const start = row.context && clip(row.context, CONTEXT_LENGTH - hint.length - 3);
  row.context = start ? `${start} · ${hint}` : hint;
}

function twinsAmong(described: Described[]): Described[][] {
  const sets = Map.groupBy(described, ({ row }) => `${row.role}\n${row.label}\n${row.context}`);
  // Links to one place are one choice, and need no telling apart.
  const differ = (set: Described[]): boolean =>
    set.some(({ row }) => !row.href || row.href.endsWith("#") || row.href !== set[0]?.row.href);
  return [...sets.values()].filter((set) => set.length > 1 && differ(set));
}

/** Adds to the context of rows that still read alike: a text that only one of them has, or else its number. */
export function tellTwinsApart(described: Described[]): void {
  for (const twins of twinsAmong(described)) {
    const texts = ownTextsOf(twins.map(({ element }) => element));
    const counts = Map.groupBy(
      texts.flatMap((own) => [...new Set(own)]),
      (text) => text,
    );
    twins.forEach(({ row }, place) => {
      const telling = texts[place]?.find((text) => counts.get(text)?.length !== twins.length);
      if (telling) extend(row, clip(telling, HINT_LENGTH));
    });
    for (const alike of twinsAmong(twins)) {
      for (const [place, { row }] of alike.entries()) extend(row, `${place + 1} of ${alike.length}`);
    }
  }
}
