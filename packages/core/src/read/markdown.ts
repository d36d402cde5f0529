import type { PhrasingContent, RootContent, TableCell } from "mdast";
import { gfmTableToMarkdown } from "mdast-util-gfm-table";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import type { Block } from "./blocks.ts";
import { type GridRow, gridOf, headerRows, rowsOf, widthOf } from "./grid.ts";
import { type Branch, closest, headingLevel, labelOf, lineOf, type Twig } from "./tree.ts";

const PROSE: Options = { emphasis: "*", resourceLink: true };
const TABLE: Options = { ...PROSE, extensions: [gfmTableToMarkdown({ tablePipeAlign: false })] };

const text = (value: string): PhrasingContent => ({ type: "text", value });

/** Markdown's marks must touch their words, so the spaces inside an element move outside it. */
function wrapped(children: PhrasingContent[], wrap: (inner: PhrasingContent[]) => PhrasingContent): PhrasingContent[] {
  const [first, last] = [children[0], children.at(-1)];
  const before = first?.type === "text" && /^\s/.test(first.value) ? [text(" ")] : [];
  const after = last?.type === "text" && /\s$/.test(last.value) ? [text(" ")] : [];
  return [...before, wrap(trimmed(children)), ...after];
}

function phrasingOf(twig: Twig): PhrasingContent[] {
  if (typeof twig === "string") return [text(twig)];
  const { tag, href, label, block } = twig.mark;
  if (tag === "img" && label) return [text(`(image: ${label})`)];
  if ((tag === "code" || tag === "pre") && twig.length > 0 && twig.linked === 0) {
    return [{ type: "inlineCode", value: lineOf(twig) }];
  }
  const children = joined(twig.children);
  if (href !== undefined) {
    const words = twig.length > 0 ? children : [text(labelOf(twig))];
    return wrapped(words, (inner) => ({ type: "link", url: href, children: inner }));
  }
  if (twig.length > 0 && (tag === "strong" || tag === "em")) {
    return wrapped(children, (inner) => ({ type: tag === "em" ? "emphasis" : "strong", children: inner }));
  }
  return block ? [text(" "), ...children, text(" ")] : children;
}

function joined(twigs: Twig[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (const node of twigs.flatMap(phrasingOf)) {
    const last = nodes.at(-1);
    if (last?.type === "text" && node.type === "text") last.value += node.value;
    else if (last?.type === "inlineCode" && node.type === "inlineCode") last.value += node.value;
    else nodes.push(node);
  }
  return nodes;
}

function trimmed(nodes: PhrasingContent[]): PhrasingContent[] {
  return nodes.flatMap((node, place): PhrasingContent[] => {
    if (node.type !== "text") return [node];
    let value = node.value.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
    if (place === 0) value = value.trimStart();
    if (place === nodes.length - 1) value = value.trimEnd();
    return value.split("\n").flatMap((line, row) => (row > 0 ? [{ type: "break" }, text(line)] : [text(line)]));
  });
}

const grids = new WeakMap<Branch, { width: number; headed: boolean; rows: Map<Branch, GridRow> }>();

function gridFor(table: Branch): NonNullable<ReturnType<typeof grids.get>> {
  const known = grids.get(table);
  if (known) return known;
  const grid = gridOf(rowsOf(table));
  const made = {
    width: widthOf(grid),
    headed: headerRows(grid) > 0,
    rows: new Map(grid.map((row) => [row.branch, row])),
  };
  grids.set(table, made);
  return made;
}

/** One row. The first of a table brings the rule that makes it a table, under an empty header where it has none. */
function rowMarkdown({ owner, run: table = owner }: Block, first: boolean): string {
  const { width, headed, rows } = gridFor(table);
  const row = (slots: GridRow["slots"]): { type: "tableRow"; children: TableCell[] } => ({
    type: "tableRow",
    children: Array.from({ length: width }, (_, column) => {
      const cell = slots[column] === slots[column - 1] ? undefined : slots[column];
      return { type: "tableCell", children: trimmed(joined(cell?.children ?? [])) };
    }),
  });
  const own = row(rows.get(owner)?.slots ?? []);
  const isHeader = first && headed && rows.keys().next().value === owner;
  const lines = toMarkdown({ type: "table", children: isHeader ? [own] : [row([]), own] }, TABLE).trimEnd();
  return first ? lines : lines.slice(lines.lastIndexOf("\n") + 1);
}

function contentOf({ kind, owner, twigs, text: value }: Block): RootContent {
  if (kind === "code") return { type: "code", value };
  const url = closest(owner, ({ href }) => href !== undefined)?.mark.href;
  const inner = trimmed(joined(twigs));
  const children: PhrasingContent[] = url === undefined ? inner : [{ type: "link", url, children: inner }];
  if (kind === "heading") return { type: "heading", depth: headingLevel(owner.mark) as 1, children };
  return { type: "paragraph", children };
}

/** A block as Markdown, with the line breaks that part it from the one before. */
export function markdownOf(block: Block, before: Block | undefined): string {
  const { kind, run, indent, bullet = indent } = block;
  const sameRun = run !== undefined && before?.run === run;
  const body = kind === "row" ? rowMarkdown(block, !sameRun) : toMarkdown(contentOf(block), PROSE).trimEnd();
  const gap = !before ? "" : sameRun && (kind === "row" || block.bullet) ? "\n" : "\n\n";
  return gap + bullet + body.replaceAll("\n", `\n${indent}`);
}
