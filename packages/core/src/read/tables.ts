import { clip } from "../text/clip.ts";
import { type GridRow, gridOf, headerRows, holdsData, rowsOf, widthOf } from "./grid.ts";
import { type Branch, branchesOf, descend, headingLevel, labelOf, lineOf } from "./tree.ts";

const NAME_LENGTH = 300;

export interface Table {
  branch: Branch;
  /** Its caption or label, or else the heading above it. */
  caption: string | undefined;
  /** One for each column, with the levels of a stacked header joined. Empty where the table has no header. */
  headers: string[];
  width: number;
  rows: GridRow[];
}

function tableOf(branch: Branch, heading?: Branch): Table | undefined {
  const rows = rowsOf(branch);
  if (!holdsData(branch, rows)) return undefined;
  const grid = gridOf(rows);
  const width = widthOf(grid);
  const head = grid.slice(0, headerRows(grid));
  const headerOf = (_: unknown, column: number): string => {
    const cells = new Set(head.flatMap(({ slots }) => slots[column] ?? []));
    return clip(
      [...cells]
        .map((cell) => lineOf(cell))
        .filter(Boolean)
        .join(" / "),
      NAME_LENGTH,
    );
  };
  const caption = branchesOf(branch).find(({ mark }) => mark.tag === "caption");
  const name = (caption && lineOf(caption)) || branch.mark.label || (heading && lineOf(heading));
  return {
    branch,
    caption: name ? clip(name, NAME_LENGTH) : undefined,
    headers: head.length > 0 ? Array.from({ length: width }, headerOf) : [],
    width,
    rows: grid.slice(head.length).filter(({ slots }) => slots.some((cell) => cell && cellText(cell))),
  };
}

export function tablesOf(root: Branch): Table[] {
  const tables: Table[] = [];
  let heading: Branch | undefined;
  descend(root, (branch) => {
    if (headingLevel(branch.mark)) heading = branch;
    const table = branch.mark.tag === "table" && tableOf(branch, heading);
    if (table) tables.push(table);
  });
  return tables;
}

const texts = new WeakMap<Branch, string>();

/** A spanning cell is asked for many times, so its text is made once. */
function cellText(cell: Branch): string {
  const text = texts.get(cell) ?? labelOf(cell);
  texts.set(cell, text);
  return text;
}

export function cellsOf({ slots }: GridRow, width: number): string[] {
  return Array.from({ length: width }, (_, column) => (slots[column] ? cellText(slots[column]) : ""));
}
