import { virtualised } from "../../e2e/read/lists.ts";
import { figure, printTable, timing } from "../report.ts";
import { inTurns } from "../timing.ts";

const PAGES = [
  ["sqlite", "/index.html"],
  ["tabler", "/index.html"],
  ["python", "/library/stdtypes.html"],
  ["node", "/all.html"],
];
const READS = {
  text: {},
  markdown: { format: "markdown" },
  table: { format: "table" },
  records: { format: "records" },
  links: { format: "links" },
  query: { query: "default value" },
};
/** The sizes of one page, in rows, between which growth is measured. */
const [SMALL, LARGE] = [2000, 16_000];

const rowsPage = (rows) =>
  `<!doctype html><h1>Orders</h1><table><tr><th>Order<th>Note${Array.from(
    { length: rows },
    (_, n) => `<tr><td><a href="/${n}">Order ${n}</a><td>The <b>default</b> value of order ${n}.`,
  ).join("")}</table>`;

/** Times every format on each of some tabs, all in turns. It gives each tab's results. */
async function timeReads(jevtab, rounds, tabs = [undefined]) {
  const check = (text) => {
    if (!/^Total: \d+/m.test(text)) throw new Error(text);
  };
  const entrants = Object.entries(READS).flatMap(([name, input]) =>
    tabs.map((tab) => [`${name} ${tab}`, { run: () => jevtab.call("jev_read", { ...input, tab }), check }]),
  );
  const results = await inTurns(Object.fromEntries(entrants), rounds);
  return tabs.map((tab) => Object.fromEntries(Object.keys(READS).map((name) => [name, results[`${name} ${tab}`]])));
}

const cellsOf = (results) =>
  Object.fromEntries(Object.entries(results).map(([name, result]) => [name, timing(result)]));

export default async function (bench) {
  const jevtab = await bench.jevtab();
  const rows = [];
  for (const [name, path] of PAGES.filter((page) => bench.wants(page.join("")))) {
    await jevtab.open((await bench.site(name)).url(path));
    const Elements = Number(await jevtab.evaluate("document.querySelectorAll('*').length"));
    const [results] = await timeReads(jevtab, bench.rounds);
    rows.push({ Page: name + path, Elements, ...cellsOf(results) });
  }

  const site = await bench.site("sqlite", {
    "/small": rowsPage(SMALL),
    "/large": rowsPage(LARGE),
    "/virtual": virtualised(5000),
  });
  if (bench.wants("growth")) {
    const tabOf = (opened) => /tab\W+(\d+)/i.exec(opened)[1];
    const small = tabOf(await jevtab.open(site.url("/small")));
    const large = tabOf(await jevtab.call("jev_tabs", { op: "open", url: site.url("/large") }));
    const sized = await timeReads(jevtab, bench.rounds, [small, large]);
    for (const [place, count] of [SMALL, LARGE].entries())
      rows.push({ Page: `A table of ${figure(count)} rows`, Elements: count * 5, ...cellsOf(sized[place]) });
    for (const name of Object.keys(READS)) {
      const growth = sized[1][name].median / sized[0][name].median;
      bench.target(`read (${name}) on a page ${LARGE / SMALL} times as large`, growth, LARGE / SMALL);
    }
  }
  if (rows.length > 0) printTable("One read over MCP", rows);

  if (!bench.wants("collect")) return;
  await jevtab.open(site.url("/virtual"));
  const start = performance.now();
  const total = /^Total: (\d+)/m.exec(await jevtab.call("jev_read", { collect: true }))?.[1];
  printTable("Collecting a virtualised list", [
    { Rows: 5000, Collected: Number(total), ms: performance.now() - start },
  ]);
}
