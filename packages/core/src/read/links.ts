import type { Link } from "./results.ts";
import { type Branch, findAll, labelOf } from "./tree.ts";

/** The links in page order. Those with the same words and destination count once. */
export function linksOf(root: Branch): Link[] {
  const links = new Map<string, Link>();
  for (const branch of findAll(root, ({ href }) => href !== undefined)) {
    const link = { text: labelOf(branch), url: branch.mark.href ?? "" };
    links.set(`${link.url} ${link.text}`, link);
  }
  return [...links.values()];
}
