import type { Change } from "../changes.ts";

const IDENTIFIER = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(IDENTIFIER));
}

/** What other code or prose would call a changed declaration: `total` for `Cart.total`. */
export function namesOf({ name }: Change): string[] {
  if (/^[#(]/.test(name)) return [];
  return name
    .split(", ")
    .map((one) => one.replace(/\.constructor$/, "").replace(/.*\./, ""))
    .filter((one) => one.length > 2 && one !== "default");
}

/** Gives the changes that a text mentions by name. A look-up costs the text's length, however many changes there are. */
export function mentionFinder(changes: Change[], names = namesOf): (text: string) => Change[] {
  const byName = new Map<string, Change[]>();
  for (const change of changes)
    for (const name of names(change)) byName.set(name, [...(byName.get(name) ?? []), change]);
  return (text) => [...new Set([...identifiersIn(text)].flatMap((word) => byName.get(word) ?? []))];
}
