import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";
import { growing, names, paginated, virtualised } from "./lists.ts";

let browser, site;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveSite()]);
});
afterEach(() => browser.jev.finish());
afterAll(async () => {
  await browser.close();
  site.close();
});

function open(page) {
  if (typeof page === "string") return browser.jev.open({ url: site.page(page) });
  site.routes["/list"] = page;
  return browser.jev.open({ url: site.url("/list") });
}

async function collect(page, options = {}) {
  await open(page);
  return browser.jev.read({ collect: true, max_chars: 4_000_000, ...options });
}

const namesIn = ({ records }) => records.map(({ fields }) => fields.name ?? fields.Name);

test("collects 5,000 paginated rows exactly, with those that look alike", async () => {
  const result = await collect(paginated({ count: 5000, size: 200 }));
  expect(namesIn(result)).toEqual(names(5000));
  expect(result).toMatchObject({
    status: "ok",
    collected: { stopped: "end", pages: 25, duplicates: 0 },
    page_total: { count: 5000, quote: "Showing 4801 to 5000 of 5,000 entries" },
  });
}, 200_000);

test("collects 5,000 virtualised rows exactly, and reports progress", async () => {
  await open(virtualised(5000));
  const progress = [];
  const result = await browser.jev.read(
    { collect: true, max_chars: 4_000_000 },
    { onProgress: (one) => progress.push(one) },
  );
  expect(namesIn(result)).toEqual(names(5000));
  expect(result).toMatchObject({ collected: { stopped: "end" }, page_total: { count: 5000 } });
  expect(progress[0].message).toMatch(/^\d+ records/);
}, 200_000);

test("counts rows that are all the same, from the top of a list that was scrolled", async () => {
  const result = await collect(`${virtualised(300, { name: () => "Same" })}<script>port.scrollTop = 3000</script>`);
  expect(namesIn(result)).toEqual(Array(300).fill("Same"));
});

test("waits for placeholders to fill in", async () => {
  expect(namesIn(await collect(virtualised(150, { delay: 150 })))).toEqual(names(150));
});

test("presses `load more` until it goes", async () => {
  const result = await collect(growing(70, "Load more"));
  expect(namesIn(result)).toEqual(names(70));
  expect(result.collected).toMatchObject({ stopped: "end", pages: 4 });
});

test("presses the control that the caller names", async () => {
  expect(namesIn(await collect(growing(45, "Keep them coming"), { next: "keep them coming" }))).toEqual(names(45));
});

test("scrolls a list in a frame", async () => {
  const frame = site.page(growing(60));
  expect(namesIn(await collect(`<p>60 results</p><iframe src="${frame}" height="400"></iframe>`))).toEqual(names(60));
});

test("finds the list again on a last page of one row", async () => {
  expect(namesIn(await collect(paginated({ count: 11, size: 5 })))).toEqual(names(11));
});

test("keeps once a record that the next page repeats", async () => {
  const row = (number) => `<tr><td><a href="/order/${number}">Order</a><td>3.00`;
  const result = await collect(paginated({ count: 13, size: 5, row, from: (page) => page * 4 }));
  expect(result.records.map(({ links }) => links[0].url)).toEqual(
    [...Array(13).keys()].map((n) => site.url(`/order/${n}`)),
  );
  expect(result.collected.duplicates).toBe(2);
});

test("stops when `next` leads to the same page", async () => {
  const result = await collect(paginated({ count: Infinity, size: 5, from: (page) => Math.min(page, 1) * 5 }));
  expect(namesIn(result)).toEqual(names(10));
  expect(result.collected.stopped).toBe("nothing_new");
});

test("stops a list with no end at each bound", async () => {
  const byRecords = await collect(growing(Infinity), { max_records: 90 });
  expect(namesIn(byRecords)).toEqual(names(90));
  expect(byRecords.collected.stopped).toBe("max_records");

  const byPages = await collect(growing(Infinity), { max_pages: 3 });
  expect(namesIn(byPages)).toEqual(names(60));
  expect(byPages.collected).toMatchObject({ stopped: "max_pages", pages: 3 });

  const row = (number) => `<tr><td>${number}<td>3.00`;
  const byTime = await collect(paginated({ count: Infinity, size: 5, row }), { timeout_s: 2, max_pages: 5000 });
  expect(namesIn(byTime)).toEqual([...Array(byTime.total).keys()].map(String));
  expect(byTime).toMatchObject({ status: "ok", collected: { stopped: "time" } });
});

test("gives what it had gathered when a page fails, and exits with 1", async () => {
  const pages = paginated({ count: 50, size: 5 });
  await open((request, response) => (request.url.endsWith("=2") ? response.destroy() : pages(request, response)));
  const { code, json } = await browser.cli(["read", "--collect"]);
  expect(namesIn(json)).toEqual(names(10));
  expect(json).toMatchObject({
    status: "partial",
    collected: { stopped: "error", error: { code: expect.any(String) } },
  });
  expect(code).toBe(1);
});

test("leaves alone the `Next` of a form that posts", async () => {
  const result = await collect(`<table><tr><th>Name<th>Price<tr><td>Tea<td>1<tr><td>Jam<td>2</table>
    <form method="post" action="/checkout"><button>Next</button></form>`);
  expect(namesIn(result)).toEqual(["Tea", "Jam"]);
  expect(site.requests).not.toContain("/checkout");
});

test("gives an agent a long collection in bounded parts", async () => {
  const agent = await browser.mcp();
  site.routes["/list"] = paginated({ count: 900, size: 300 });
  await agent.call("jev_tabs", { op: "open", url: site.url("/list") });
  const rows = [];
  let cursor;
  do {
    const { text } = await agent.call("jev_read", { collect: true, cursor });
    expect(text.length).toBeLessThan(21_000);
    rows.push(...text.match(/^\{.*/gm).map((line) => JSON.parse(line).Name));
    cursor = /with cursor (\S+)/.exec(text)?.[1];
  } while (cursor);
  expect(rows).toEqual(names(900));
  expect((await agent.call("jev_read", { out: "x.csv" })).json.error.code).toBe("bad_input");
  await agent.close();
});

test("writes CSV in which no cell is a formula, and replaces a file only when forced", async () => {
  const cells = ["=1+1", "@SUM(A1)", "-2+3", "-5", 'a;=b,"c"'];
  await open(paginated({ count: 5, size: 3, row: (number) => `<tr><td>${cells[number]}<td>한` }));
  const cwd = scratch();
  writeFileSync(join(cwd, "rows.CSV"), "mine");
  const asked = site.requests.length;
  const refused = await browser.cli(["read", "--collect", "--out", "rows.CSV"], { cwd });
  expect([refused.code, refused.json.error.code]).toEqual([2, "already_exists"]);
  expect(readFileSync(join(cwd, "rows.CSV"), "utf8")).toBe("mine");
  expect(site.requests.slice(asked)).not.toContain("/list?page=1");

  const { json } = await browser.cli(["read", "--collect", "--out", "rows.CSV", "--force"], { cwd });
  expect([json.total, json.records]).toEqual([5, undefined]);
  const lines = [`"'=1+1"`, `"'@SUM(A1)"`, `"'-2+3"`, '"-5"', '"a;=b,""c"""'].map((cell) => `${cell},"한"\r\n`);
  expect(readFileSync(json.out, "utf8")).toBe(`\ufeff"Name","Price"\r\n${lines.join("")}`);
});

test("writes all of a table as JSON, and refuses a folder that is not there", async () => {
  await open(paginated({ count: 3000, size: 3000 }));
  const out = join(scratch(), "table.json");
  await browser.jev.read({ format: "table", out });
  const saved = JSON.parse(readFileSync(out, "utf8"));
  expect([saved.version, saved.truncated, saved.tables[0].rows.length]).toEqual([1, false, 3000]);
  expect((await failureOf(browser.jev.read({ out: join(out, "no", "x.txt") }))).error.code).toBe("file_unreadable");
});
