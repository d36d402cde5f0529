import { type Branch, findAll, type Twig } from "./tree.ts";

/** A toolbar or a pager is shorter than this. */
const LONGEST_TRIMMING = 400;

/** Something long, or with a table in it, is another part of the page, and its total and pager are its own. */
function isTrimming(twig: Twig): boolean {
  if (typeof twig === "string") return true;
  return twig.length <= LONGEST_TRIMMING && findAll(twig, ({ tag }) => tag === "th").length === 0;
}

/** What stands around a list and may be about it, ring by ring, from the nearest outward. */
export function* ringsAround(members: Branch[], all = false): Generator<Twig[]> {
  const holders = new Set<Twig>();
  for (const member of members) {
    for (let box: Branch | undefined = member; box && !holders.has(box); box = box.parent) holders.add(box);
  }
  for (let box = members.at(-1)?.parent; box; box = box.parent) {
    yield box.children.filter((child) => !holders.has(child) && (all || isTrimming(child)));
  }
}
