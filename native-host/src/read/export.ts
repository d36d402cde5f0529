import { stringify } from "csv-stringify/sync";
import type { Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { PageRecord } from "../../../packages/core/src/read/results.ts";

type Result = Output<"read">;

/** What a spreadsheet would run. A plain number, such as `-5` or `+1.5%`, is left a number. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]\d+(?:[.,]\d+)*%?$/;

function inert(cell: string): string {
  return FORMULA.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
}

function recordRows(records: PageRecord[]): string[][] {
  const names = [...new Set(records.flatMap(({ fields }) => Object.keys(fields)))];
  const linked = records.some(({ links }) => links.length > 0);
  const rows = records.map(({ fields, links }) => [
    ...names.map((name) => (Object.hasOwn(fields, name) ? (fields[name] ?? "") : "")),
    ...(linked ? [links.map(({ url }) => url).join(" ")] : []),
  ]);
  return records.length > 0 ? [linked ? [...names, "links"] : names, ...rows] : [];
}

/** Several tables follow one another, with an empty line between them. */
function rowsOf({ tables = [], records, links }: Result): string[][] {
  if (records) return recordRows(records);
  if (links) return [["text", "url"], ...links.map(({ text, url }) => [text, url])];
  return tables.flatMap(({ headers, rows }) => [[], ...(headers.length > 0 ? [headers] : []), ...rows]).slice(1);
}

/** The content of an `--out` file, in the form that its name calls for. */
export function fileOf(path: string, result: Result): string {
  if (/\.csv$/i.test(path)) {
    // Every cell is quoted, since a spreadsheet that splits at semicolons would find formulas inside a bare one.
    const rows = rowsOf(result).map((row) => row.map(inert));
    return stringify(rows, { bom: true, quoted: true, record_delimiter: "windows" });
  }
  const prose = result.text ?? result.passages?.map(({ text }) => text).join("\n\n");
  return `${prose === undefined || /\.json$/i.test(path) ? JSON.stringify({ version: 1, ...result }, null, 2) : prose}\n`;
}
