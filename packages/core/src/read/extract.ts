import { JevtabError } from "../protocol/errors.ts";
import { rank } from "../text/rank.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { linksOf } from "./links.ts";
import { mainContent } from "./main-content.ts";
import { markdownOf } from "./markdown.ts";
import { CLOSE, type Token } from "./marks.ts";
import { pageTotalOf } from "./page-total.ts";
import { cursorOf, type Position, pageOfItems, pageOfText, parseCursor, START, stampOf } from "./paging.ts";
import { bestPassages, passagesOf, plain } from "./passages.ts";
import { findLists } from "./records.ts";
import { DEFAULT_CHARS, isProse, type ReadRequest } from "./request.ts";
import type { Extract, TableResult } from "./results.ts";
import { cellsOf, type Table, tablesOf } from "./tables.ts";
import { type Branch, findAll, holds, treeOf } from "./tree.ts";

/** By default a query is answered in a tenth of the page's text, within these bounds. */
const QUERY_CHARS = { least: 2000, most: 4000 };

const OTHER_LISTS = "The page has other lists too. Choose one with a query, or with the ref of an element in it.";

interface Reading extends ReadRequest {
  root: Branch;
  chosen: Branch | undefined;
  from: Position;
  room: number;
}

type Part = Omit<Extract, "format" | "truncated" | "cursor"> & { next?: Position; cut?: boolean };

function matching<T>(items: T[], query: string | undefined, fieldsOf: (item: T) => string[]): T[] {
  return query === undefined ? items : rank(query, items, fieldsOf).map(({ item }) => item);
}

function lengthOf(blocks: Block[]): number {
  return Math.max(
    0,
    blocks.reduce((sum, { text }) => sum + (text ? text.length + 1 : 0), -1),
  );
}

function prose({ root, format, scope, ref, from, room }: Reading): Part {
  const all = blocksOf(root).filter(({ text }) => text || format === "markdown");
  const blocks = scope === "page" || ref ? all : mainContent(root, all);
  const render = (place: number): string =>
    format === "markdown"
      ? markdownOf(blocks[place] as Block, blocks[place - 1])
      : `${place > 0 ? "\n" : ""}${blocks[place]?.text}`;
  const total = lengthOf(blocks);
  const left_out = lengthOf(all) - total || undefined;
  return { ...pageOfText(blocks.length, render, from, room), total, unit: "characters", left_out };
}

function passages({ root, query = "", from, max_chars }: Reading): Part {
  const best = bestPassages(passagesOf(blocksOf(root)), query);
  const room = max_chars ?? Math.min(Math.max(root.length / 10, QUERY_CHARS.least), QUERY_CHARS.most);
  const { items, ...rest } = pageOfItems(best, plain, from, room);
  return { passages: items, ...rest, total: best.length, unit: "passages" };
}

function tables({ root, chosen, query, from, room }: Reading): Part {
  const all = tablesOf(root);
  const inside = all.filter(({ branch }) => !chosen || holds(chosen, branch));
  const wanted = inside.length > 0 ? inside : all.filter(({ branch }) => chosen && holds(branch, chosen)).slice(-1);
  const numbers = new Map(all.map((table, place) => [table, place + 1]));
  // A table with no rows is still an answer, so it stands in the list as one entry without a row.
  const entries = wanted.flatMap((table) =>
    (table.rows.length > 0 ? table.rows : [undefined]).map((row) => ({ table, row })),
  );
  const found = matching(entries, query, ({ table, row }) => [
    row ? cellsOf(row, table.width).join(" ") : "",
    `${table.caption ?? ""} ${table.headers.join(" ")}`,
  ]);
  const begun = new Set<Table>();
  const render = ({ table, row }: (typeof entries)[number]): { cells?: string[]; head?: unknown } => {
    const head = !begun.has(table) && begun.add(table) && [table.caption, table.headers];
    return head ? { cells: row && cellsOf(row, table.width), head } : { cells: row && cellsOf(row, table.width) };
  };
  const { items, ...rest } = pageOfItems(found, render, from, room);
  const results = new Map<Table, TableResult>();
  found.slice(from.item, from.item + items.length).forEach(({ table }, place) => {
    const { caption, headers, rows } = table;
    const number = numbers.get(table) ?? 0;
    const result = results.get(table) ?? { number, caption, headers, rows: [], total_rows: rows.length };
    const cells = items[place]?.cells;
    if (cells) result.rows.push(cells);
    results.set(table, result);
  });
  return { tables: [...results.values()], ...rest, total: found.filter(({ row }) => row).length, unit: "rows" };
}

function records({ root, chosen, query, from, room }: Reading): Part {
  const lists = findLists(root, chosen);
  // A query chooses the list as well: the one that holds its best match.
  const entries = (query === undefined ? lists.slice(0, 1) : lists).flatMap((list) =>
    list.members.map((_, place) => ({ list, place })),
  );
  const matches = matching(entries, query, ({ list, place }) => [Object.values(list.recordAt(place).fields).join(" ")]);
  const list = matches[0]?.list;
  const found = matches.filter((entry) => entry.list === list);
  const { items, ...rest } = pageOfItems(found, ({ list, place }) => list.recordAt(place), from, room);
  const note = list && lists.length > 1 && !chosen ? OTHER_LISTS : undefined;
  return { records: items, ...rest, total: found.length, unit: "records", page_total: list && pageTotalOf(list), note };
}

function links({ root, query, from, room }: Reading): Part {
  const found = matching(linksOf(root), query, ({ text, url }) => [text, url]);
  const { items, ...rest } = pageOfItems(found, (link) => link, from, room);
  return { links: items, ...rest, total: found.length, unit: "links" };
}

const READERS = { text: prose, markdown: prose, table: tables, records, links };
const NOTHING = { text: "text", markdown: "text", table: "table", records: "repeated cards or rows", links: "links" };

function noteOn({ total, tables, cut, note }: Part, { format, query, ref }: ReadRequest): string | undefined {
  if (cut) return "One item alone is over max_chars, so its texts are cut short. Raise max_chars for all of it.";
  if (total > 0 || tables?.length) return note;
  if (query !== undefined) return "Nothing matches the words of the query.";
  return `${ref ? "That element" : "The page"} has no ${NOTHING[format]} that a person could see.`;
}

function* stampedTexts(tokens: Token[], url: string, { format, query, ref, scope }: ReadRequest): Generator<string> {
  yield JSON.stringify([url.replace(/#.*/s, ""), format, query, ref, scope]);
  for (const token of tokens) if (token !== CLOSE) yield typeof token === "string" ? token : (token.href ?? token.tag);
}

export function chosenIn(root: Branch): Branch | undefined {
  return findAll(root, ({ chosen }) => chosen)[0];
}

/** The part of a page that a request asks for. */
export function extractFrom(tokens: Token[], url: string, request: ReadRequest): Extract {
  const { format, query, cursor, ref, max_chars: room = DEFAULT_CHARS } = request;
  const resumed = cursor === undefined ? undefined : parseCursor(cursor);
  const stamp = (): string => stampOf(stampedTexts(tokens, url, request));
  if (resumed && resumed.stamp !== stamp()) {
    throw new JevtabError("stale_cursor", "The page has changed, or the cursor is from a read with other options.");
  }
  const root = treeOf(tokens);
  const reader = query !== undefined && isProse(format) ? passages : READERS[format];
  const part = reader({ ...request, root, chosen: ref ? chosenIn(root) : undefined, from: resumed ?? START, room });
  const { next, cut = false, ...content } = part;
  return {
    format,
    ...content,
    truncated: cut || next !== undefined,
    cursor: next && cursorOf(next, resumed?.stamp ?? stamp()),
    note: noteOn(part, request),
  };
}
