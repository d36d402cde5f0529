import { Readability } from "@mozilla/readability";
// @ts-expect-error Readability's own small parser, made for workers, has no types.
import Parser from "@mozilla/readability/JSDOMParser.js";
import { textLength } from "../text/length.ts";
import type { Block } from "./blocks.ts";
import { type Branch, closest, findAll, holds, isFurniture, linkedIn, type Twig } from "./tree.ts";

/** On a page of more blocks than this, what surrounds the content is too little to be worth Readability's time. */
const MOST_BLOCKS = 1500;
/** A page is an article when paragraphs of this length hold half of its text. */
const PARAGRAPH_LENGTH = 140;
/** The share of the page's text, links apart, that Readability's article must hold to be believed. */
const ARTICLE_SHARE = 0.7;

const READABILITY_TAGS = new Set(["p", "pre", "article", "section", "blockquote", "ul", "ol", "li", "h1", "h2", "h3"]);

interface Parsed {
  getElementsByTagName(tag: string): { getAttribute(name: string): string | undefined }[];
}

/** Readability weighs lengths, commas, links and class names, so it needs none of the page's other characters. */
function outline(twig: Twig, branches: Branch[]): string {
  if (typeof twig === "string") return twig.replace(/[<>&]/g, " ");
  const { tag, block, href, classes = "" } = twig.mark;
  const inner = twig.children.map((child) => outline(child, branches)).join("");
  if (!block) return href === undefined ? inner : `<a href="link">${inner}</a>`;
  const name = READABILITY_TAGS.has(tag) ? tag : isFurniture(twig.mark) ? "aside" : "div";
  const hints = classes.replace(/[^\w -]/g, "");
  return `<${name} class="${hints}" data-n="${branches.push(twig) - 1}">${inner}</${name}>`;
}

/** Whether a block lies between the start and the end of the article. Nothing in its middle is ever dropped. */
function articleOf(root: Branch): ((block: Block) => boolean) | undefined {
  const branches: Branch[] = [];
  const body = root.children.map((child) => outline(child, branches)).join("");
  const page = new Parser().parse(`<html><head></head><body>${body}</body></html>`, "http://page/");
  const article = new Readability<Parsed>(page, { serializer: (node: unknown) => node as Parsed }).parse()?.content;
  const kept = article
    ?.getElementsByTagName("*")
    .flatMap((node) => branches[Number(node.getAttribute("data-n") ?? -1)] ?? []);
  if (!kept?.length) return undefined;
  const start = kept.reduce((least, branch) => Math.min(least, branch.start), root.end);
  const end = kept.reduce((most, branch) => Math.max(most, branch.end), 0);
  return ({ owner }) => owner.end >= start && owner.start <= end;
}

function unlinkedLength(blocks: Block[]): number {
  return textLength(blocks) - linkedIn(blocks.flatMap(({ twigs }) => twigs));
}

/** What the page says of the moment, and its title, count as content wherever they stand. */
function mustStay({ owner }: Block): boolean {
  return closest(owner, ({ tag }) => tag === "dialog" || tag === "alert" || tag === "h1") !== undefined;
}

/**
 * The blocks without the furniture around them. A page that marks its main content loses only the landmarks outside
 * it. Of the others, an article is cut to what Readability finds, and any other page, such as an app, stays whole.
 */
export function mainContent(root: Branch, blocks: Block[]): Block[] {
  const [main] = findAll(root, ({ tag }) => tag === "main").filter(({ length }) => length > 0);
  if (main) {
    const isAround = (branch: Branch | undefined): boolean => !!branch && !holds(main, branch) && !holds(branch, main);
    return blocks.filter((block) => !isAround(closest(block.owner, isFurniture)) || mustStay(block));
  }
  const prose = blocks.filter(({ kind, text }) => kind === "paragraph" && text.length >= PARAGRAPH_LENGTH);
  if (blocks.length > MOST_BLOCKS || prose.length < 3 || textLength(prose) < textLength(blocks) / 2) return blocks;
  const inArticle = articleOf(root);
  const kept = blocks.filter((block) => !inArticle || inArticle(block) || mustStay(block));
  return unlinkedLength(kept) >= unlinkedLength(blocks) * ARTICLE_SHARE ? kept : blocks;
}
