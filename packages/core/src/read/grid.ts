import { JevtabError } from "../protocol/errors.ts";
import { type Branch, descend, findAll } from "./tree.ts";

/** Limit: the most cells in one table, with its spans filled in. */
const MAX_CELLS = 2_000_000;
/** Browsers take no wider span than this. */
const MAX_COLSPAN = 1000;

export interface Row {
  branch: Branch;
  /** The `thead`, `tbody` or `tfoot` that holds it, or else the table. */
  group: Branch;
  /** The cells that begin in this row. */
  own: Branch[];
}

export interface GridRow extends Row {
  /** The cell that covers each column. A spanning cell is in every slot that it covers. */
  slots: (Branch | undefined)[];
}

const GROUPS = new Set(["thead", "tbody", "tfoot"]);

function isCell({ tag }: Branch["mark"]): boolean {
  return tag === "td" || tag === "th";
}

function cellsOf(row: Branch): Branch[] {
  const cells: Branch[] = [];
  descend(row, (branch) => !(isCell(branch.mark) && cells.push(branch)));
  return cells;
}

/** A table's own rows. A grid with pinned columns splits a row in parts with one number, which are joined here. */
export function rowsOf(table: Branch): Row[] {
  const rows = new Map<unknown, Row>();
  const gather = (group: Branch): void =>
    descend(group, (branch) => {
      const { tag, place } = branch.mark;
      if (branch === group) return true;
      if (GROUPS.has(tag)) gather(branch);
      if (tag !== "tr") return tag !== "table" && !GROUPS.has(tag);
      const own = cellsOf(branch);
      const part = own[0]?.mark.column === undefined ? undefined : rows.get(place);
      const joins = part && !part.own.some(({ mark }) => mark.column === own[0]?.mark.column);
      if (joins) part.own.push(...own);
      else rows.set(place === undefined || rows.has(place) ? branch : place, { branch, group, own });
      return false;
    });
  gather(table);
  return [...rows.values()];
}

/** A table that only lays out a page has a single cell or row, or holds tables and has no header of its own. */
export function holdsData(table: Branch, rows: Row[]): boolean {
  if (table.length === 0) return false;
  if (rows.some(({ own }) => own.some(({ mark }) => mark.tag === "th"))) return true;
  if (rows.length < 2) return rows.some(({ branch }) => branch.mark.place !== undefined);
  return findAll(table, ({ tag }) => tag === "table" || tag === "h1" || tag === "main").length === 1;
}

/** Places the cells as https://html.spec.whatwg.org/#forming-a-table does. A span ends with its row group. */
export function gridOf(rows: Row[]): GridRow[] {
  const grid = rows.map((row): GridRow => ({ ...row, slots: [] }));
  const firstColumn = grid.reduce((least, { own }) => Math.min(least, own[0]?.mark.column ?? least), MAX_CELLS);
  grid.forEach(({ own, slots, group }, top) => {
    let left = 0;
    for (const cell of own) {
      const { colspan = 1, rowspan = 1, column } = cell.mark;
      if (column !== undefined) left = Math.max(0, column - (firstColumn < MAX_CELLS ? firstColumn : 1));
      while (slots[left]) left++;
      const right = left + Math.min(Math.max(colspan, 1), MAX_COLSPAN);
      if (right * grid.length > MAX_CELLS) {
        throw new JevtabError("too_large", `A table is over the limit of ${MAX_CELLS} cells.`, {
          fix: "Read the page as text.",
        });
      }
      const bottom = rowspan > 0 ? top + rowspan : grid.length;
      for (let y = top, row = grid[y]; y < bottom && row?.group === group; row = grid[++y]) {
        for (let x = left; x < right; x++) row.slots[x] ??= cell;
      }
      left = right;
    }
  });
  return grid.filter(({ own }) => own.length > 0);
}

export function widthOf(grid: GridRow[]): number {
  return grid.reduce((widest, { slots }) => Math.max(widest, slots.length), 0);
}

/** How many rows at the top are headers: those of a `thead`, or else those made of column headers alone. */
export function headerRows(grid: GridRow[]): number {
  const heads = ({ mark, length }: Branch): boolean => (mark.tag === "th" ? mark.scope !== "row" : length === 0);
  const inHead = grid[0]?.group.mark.tag === "thead";
  const wide = grid.some(({ own }) => own.length > 1);
  const count = grid.findIndex(({ group, own }, place) => {
    if (inHead) return group.mark.tag !== "thead";
    // One header across the table, below the real ones, is the title of a group of rows.
    const title = place > 0 && wide && own.length === 1 && (own[0]?.mark.colspan ?? 1) > 1;
    return title || !own.every(heads) || !own.some(({ mark }) => mark.tag === "th");
  });
  return count >= 0 ? count : inHead ? grid.length : Math.min(1, grid.length);
}
