import type { Passage } from "../../../packages/core/src/judge/source.ts";
import { rank } from "../../../packages/core/src/text/rank.ts";
import { isSkipped, type TextFile } from "./repository/skip.ts";
import { outlineOf } from "./syntax/languages.ts";
import { placeOf, type Unit, unitsOf } from "./syntax/units.ts";

/** A file's declarations or sections. One that cannot be parsed is cut into windows, like any other text. */
export function cut(file: TextFile): Unit[] {
  const outline = outlineOf(file);
  return unitsOf(file, isSkipped(outline) ? [] : outline.spans);
}

export function passagesOf(file: TextFile): Passage[] {
  return cut(file).map((unit) => ({ id: placeOf(unit), heading: unit.name || undefined, text: unit.text }));
}

/** Parts the words of identifiers, so that `parseEnvFile` matches "env file". */
export function asWords(code: string): string {
  return code.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ");
}

/** The items whose words match, best first, and then the rest. */
export function likeliestFirst<T>(query: string, items: T[], words: (item: T) => string | string[]): T[] {
  return [...new Set([...rank(query, items, words).map(({ item }) => item), ...items])];
}
