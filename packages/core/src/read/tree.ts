import { CLOSE, type Mark, type Token } from "./marks.ts";

export interface Branch {
  mark: Mark;
  parent: Branch | undefined;
  children: Twig[];
  /** The places of its first and last tokens, which order branches and show which holds which. */
  start: number;
  end: number;
  /** The characters of its text, and of those in links. */
  length: number;
  linked: number;
}

export type Twig = Branch | string;

/** Deeper elements are laid side by side, which lets everything that reads a tree recurse. */
const MAX_DEPTH = 300;

export function treeOf(tokens: Token[]): Branch {
  const branch = (mark: Mark, parent: Branch | undefined, start: number): Branch => ({
    mark,
    parent,
    children: [],
    start,
    end: start,
    length: 0,
    linked: 0,
  });
  const root = branch({ tag: "page", block: true }, undefined, -1);
  let open = root;
  let depth = 0;
  const close = (end: number): void => {
    const { parent = root } = open;
    open.end = end;
    if (open.mark.href !== undefined) open.linked = open.length;
    parent.length += open.length;
    parent.linked += open.linked;
    open = parent;
  };
  tokens.forEach((token, place) => {
    if (typeof token === "string") {
      open.children.push(token);
      open.length += token.trim().length;
    } else if (token !== CLOSE) {
      const child = branch(token, open, place);
      open.children.push(child);
      if (++depth <= MAX_DEPTH) open = child;
    } else if (depth > 0 && depth-- <= MAX_DEPTH) close(place);
  });
  while (open !== root) close(tokens.length);
  root.end = tokens.length;
  return root;
}

export function branchesOf({ children }: Branch): Branch[] {
  return children.filter((child) => typeof child !== "string");
}

/** Visits a branch and all below it, in page order. Where `visit` answers false, it goes no deeper. */
export function descend(branch: Branch, visit: (branch: Branch) => unknown): void {
  if (visit(branch) === false) return;
  for (const child of branch.children) if (typeof child !== "string") descend(child, visit);
}

export function findAll(root: Branch, test: (mark: Mark) => unknown): Branch[] {
  const found: Branch[] = [];
  descend(root, (branch) => void (test(branch.mark) && found.push(branch)));
  return found;
}

/** The branch itself or the nearest above it that passes. */
export function closest(from: Branch | undefined, test: (mark: Mark) => unknown): Branch | undefined {
  let branch = from;
  while (branch && !test(branch.mark)) branch = branch.parent;
  return branch;
}

export function holds(outer: Branch, inner: Branch): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The characters of the text that are in links. */
export function linkedIn(twigs: Twig[]): number {
  return twigs.reduce((sum, twig) => sum + (typeof twig === "string" ? 0 : twig.linked), 0);
}

export function rawText(twig: Twig): string {
  if (typeof twig === "string") return twig;
  let text = "";
  for (const child of twig.children) text += rawText(child);
  return twig.mark.block ? `\n${text}\n` : text;
}

/** The text on one line. */
export function lineOf(...twigs: Twig[]): string {
  return twigs
    .map((twig) => rawText(twig))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

/** The text, or for something with none, such as an icon, what the page calls it. */
export function labelOf(branch: Branch): string {
  return lineOf(branch) || (findAll(branch, ({ label }) => label)[0]?.mark.label ?? "");
}

export function headingLevel({ tag }: Mark): number {
  return tag.length === 2 && tag[0] === "h" ? Number(tag[1]) || 0 : 0;
}

const FURNITURE = new Set(["nav", "banner", "contentinfo", "aside"]);

/** What surrounds a page's content: menus, the site's header and footer, sidebars. */
export function isFurniture({ tag }: Mark): boolean {
  return FURNITURE.has(tag);
}
