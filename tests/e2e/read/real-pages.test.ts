import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { realSite } from "../../support/real-pages.ts";
import { QUERIES } from "./queries.ts";

let browser;
const sites = {};
beforeAll(async () => {
  browser = await startBrowser();
});
afterEach(() => browser.jev.finish());
afterAll(async () => {
  await browser.close();
  for (const site of Object.values(sites)) site.close();
});

async function open(name, path) {
  sites[name] ??= await realSite(name);
  await browser.jev.finish();
  await browser.jev.open({ url: sites[name].url(path) });
  const page = await browser.pageAt(sites[name].url(path));
  await page.waitForLoadState();
  return page;
}

/** Reads tables as an eye does, with no use of span attributes: a slot holds the cell that is painted over it. */
function paintedTables() {
  // `innerText` has what is kept in a box of one pixel for screen readers, which no eye sees.
  const inCells = [...document.querySelectorAll("td *, th *")];
  for (const speck of inCells.filter((one) => one.offsetWidth === 1 && one.offsetHeight === 1)) speck.remove();
  // biome-ignore lint/performance/useDomNodeTextContent: The text as rendered is what is compared.
  const textOf = (cell) => cell.innerText.replace(/[\s\u200b\u00ad]/g, "").toLowerCase();
  const tables = [...document.querySelectorAll("table")].filter(
    (table) => table.checkVisibility() && table.querySelector("th"),
  );
  return tables.map((table) => {
    const cells = [...table.rows].flatMap((row) => [...row.cells]).filter((cell) => cell.checkVisibility());
    const boxes = cells.map((cell) => ({ box: cell.getBoundingClientRect(), text: textOf(cell) }));
    const edges = (side) => [...new Set(boxes.map(({ box }) => Math.round(box[side])))].sort((a, b) => a - b);
    const at = (x, y) =>
      boxes.find(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom)?.text ?? "";
    const lefts = edges("left");
    return edges("top").map((top) => lefts.map((left) => at(left + 1, top + 1)));
  });
}

test.each([
  ["postgresql", "/datatype-numeric.html"],
  ["postgresql", "/explicit-locking.html"],
  ["postgresql", "/functions-string.html"],
  ["postgresql", "/sql-keywords-appendix.html"],
  ["postgresql", "/sql-createtrigger.html"],
  ["sqlite", "/datatype3.html"],
  ["sqlite", "/fileformat2.html"],
  ["sqlite", "/walformat.html"],
  ["tabler", "/tables.html"],
  ["tabler", "/index.html"],
])("the tables of %s%s match what is painted", async (name, path) => {
  const page = await open(name, path);
  const { tables } = await browser.jev.read({ format: "table", max_chars: 4_000_000 });
  const painted = await page.evaluate(paintedTables);
  // CSS may paint a header in capitals.
  const squeezed = (cells) => cells.map((cell) => cell.replace(/\s/g, "").toLowerCase());
  const read = tables.map(({ headers, rows }) => ({ headers: squeezed(headers), rows: rows.map(squeezed) }));
  expect(painted.length).toBeGreaterThan(0);
  let from = 0;
  for (const grid of painted) {
    const ending = (rows) => JSON.stringify(rows.at(-1));
    from = Math.max(
      from,
      read.findIndex(({ rows }, place) => place >= from && ending(rows) === ending(grid)),
    );
    const { headers, rows } = read[from++];
    const head = grid.slice(0, grid.length - rows.length);
    expect(rows).toEqual(grid.slice(head.length));
    expect(headers).toEqual(
      (head[0] ?? []).map((_, column) => [...new Set(head.map((row) => row[column]))].filter(Boolean).join("/")),
    );
  }
});

test("a query gives the right passage at least 27 times in 30, in under a tenth of a large page", async () => {
  const missed = [];
  let last;
  for (const [name, path, query, words] of QUERIES) {
    const page = last?.url() === sites[name]?.url(path) && last ? last : await open(name, path);
    last = page;
    const { passages } = await browser.jev.read({ query });
    const given = passages.map(({ heading = "", text }) => `${heading} ${text}`).join(" ");
    if (!given.replace(/\s+/g, " ").includes(words)) missed.push(query);
    const { total } = await browser.jev.read({ scope: "page", max_chars: 200 });
    if (total > 20_000) expect(given.length).toBeLessThan(total / 10);
  }
  console.log(`Right: ${QUERIES.length - missed.length} of ${QUERIES.length}. Missed:`, missed);
  expect(missed.length).toBeLessThanOrEqual(3);
}, 230_000);
