/** A number with as many digits as are worth reading. */
export function figure(value) {
  if (!Number.isFinite(value)) return "n/a";
  return Number.isInteger(value) || value >= 100
    ? Math.round(value).toLocaleString("en-US")
    : String(Number(value.toPrecision(2)));
}

/** One result of `inTurns`: the median with its quartiles, then the cold call, in ms. */
export function timing(result) {
  if (!result) return "";
  if (result.failed) return "failed";
  return `${figure(result.median)} (${figure(result.low)}–${figure(result.high)}); cold ${figure(result.cold)}`;
}

export function kilobytes(result) {
  return result?.bytes === undefined ? "" : figure(result.bytes / 1000);
}

/** Prints rows, which are objects with the same keys, as a Markdown table. */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : (cell ?? ""))).join(" | ")} |`;
  const body = rows.map((row) => line(columns.map((column) => row[column])));
  console.log([`\n### ${title}\n`, line(columns), line(columns.map(() => "---")), ...body].join("\n"));
}
