import { holdsAtMost, matches, parentOf, STOP, walk } from "../dom/tree.ts";

/** The most elements that still count as one part of a page. */
const PART_ELEMENTS = 150;
const ELEMENTS_SEARCHED = 5000;

/** The elements under `root` that match, in shadow roots too. It gives up on the rest of a huge subtree. */
export function findAll(root: Element, selector: string): Element[] {
  const found: Element[] = [];
  let budget = ELEMENTS_SEARCHED;
  walk(root, (node) => {
    if (!(node instanceof Element)) return false;
    if (matches(node, selector)) found.push(node);
    return --budget > 0 || STOP;
  });
  return found;
}

export function isSmall(root: Element): boolean {
  return holdsAtMost(root, PART_ELEMENTS);
}

/** The widest small part of the page around an element. A total or a heading is often just outside the form. */
export function partAround(element: Element): Element {
  let part = element;
  for (let up = parentOf(part); up && part !== document.body && isSmall(up); up = parentOf(up)) part = up;
  return part;
}
