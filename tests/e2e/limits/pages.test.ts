import { afterEach, expect, onTestFinished, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";
import { openPanel } from "../../support/views.ts";
import { CAPPED, cappedBrowser, expectRefusal, list, words } from "./harness.ts";

// The limits on what a page holds. A page is not the caller's to shorten, so most of them cut and say so.

const { jev: standIn, site, browser } = await cappedBrowser();
const { jev } = browser;
afterEach(() => jev.finish());

const open = (html) => jev.open({ url: site.page(html) });

test("a table has 500 rows, 50 for a query, and 50,000 however many are asked for", async () => {
  await open(list(51_000, (place) => `<a href="/${place}">Tea ${place}</a><br>`).join(""));
  const counts = async (input) => {
    const { elements, omitted } = await jev.observe(input);
    return [elements.length, omitted];
  };
  expect(await counts({ scope: "page" })).toEqual([500, 50_500]);
  expect((await counts({ query: "tea" }))[0]).toBe(50);
  expect(await counts({ scope: "page", max_items: 1e9 })).toEqual([50_000, 1000]);
});

test("a label, value, link or list of options is whole at its limit, and cut to it from far above", async () => {
  const sized = async (times) => {
    await open(`<style>button { width: 200px; height: 40px; overflow: hidden }</style>
      <button>${words(200 * times)}</button><input aria-label="Note" value="${words(500 * times)}">
      <a href="${site.url("/").padEnd(2000 * times, "x")}">Link</a>
      <select aria-label="Tea">${list(300 * Math.min(times, 30), (place) => `<option>Tea ${place}`).join("")}</select>`);
    const [button, field, link, select] = (await jev.observe()).elements;
    return [button.label, field.value, link.href, select.options];
  };
  const [whole, cut] = [await sized(1), await sized(500)];
  for (const parts of [whole, cut]) expect(parts.map(({ length }) => length)).toEqual([200, 500, 2000, 300]);
  expect(whole.slice(0, 3).map((text) => text.at(-1))).toEqual(["!", "!", "x"]);
  expect(cut.slice(0, 3).map((text) => text.at(-1))).toEqual(["…", "…", "…"]);
});

test("the prose of an observation and a row's context are cut", async () => {
  const row = (name) => `<tr><td>${name} ${words(3000)}<td><button>Edit</button>`;
  await open(`<body style="font-size: 6px"><table>${row("Milk")}${row("Rum")}</table><p>${words(400_000)}`);
  const { text, elements } = await jev.observe();
  expect(text.length).toBeGreaterThan(7000);
  expect(text.length).toBeLessThanOrEqual(8000);
  expect(elements.map(({ context }) => [context.split(" ")[0], context.length <= 120])).toEqual([
    ["Milk", true],
    ["Rum", true],
  ]);
});

test("frames are observed to a depth of 8, and the next is named as unread", async () => {
  const nest = (inner, depth) =>
    site.page(`<body style="margin: 0"><button>Depth ${depth}</button><br>
      <iframe src="${inner}" style="width: 100%; height: 95vh; border: 0"></iframe>`);
  await jev.open({ url: list(20, Number).reduceRight(nest, "about:blank") });
  const rows = async () =>
    (await jev.observe()).elements.flatMap(({ role, label, unread }) =>
      unread ? "unread" : role === "button" ? label : [],
    );
  await expect.poll(rows).toEqual([...list(9, (depth) => `Depth ${depth}`), "unread"]);
});

test("100 frames are read, and the rest are named as unread", async () => {
  await open(list(110, (place) => `<iframe srcdoc="Frame ${place}."></iframe>`).join(""));
  const counts = async () => {
    const { text, unread_frames } = await jev.read({ scope: "page" });
    return [text.match(/Frame \d+/g)?.length, unread_frames?.length];
  };
  await expect.poll(counts).toEqual([100, 10]);
});

test("a page of just under 20,000,000 characters is read, and one of 25,000,000 is refused", async () => {
  // Parts that are out of sight are not laid out, which would take the browser longer than reading takes.
  const sized = (millions) =>
    open(`<style>p { content-visibility: auto; contain-intrinsic-size: 9000px }</style><body><script>
      const text = ${JSON.stringify(words(100_000))};
      for (let count = 0; count < ${millions * 10}; count++)
        document.body.appendChild(document.createElement("p")).textContent = text;
    </script>`);
  await sized(25);
  expectRefusal(await failureOf(jev.read()), 20_000_000);
  await sized(19.9);
  const { text, truncated } = await jev.read({ max_chars: 4_000_000 });
  expect([text.length > 3_800_000, text.length <= 4_000_000, truncated]).toEqual([true, true, true]);
});

test("a table of 2,000,000 cells is read, and one of 20,000,000 is refused", async () => {
  const sized = (spans) => open(`<table>${`<tr>${'<td colspan="1000">x'.repeat(spans)}`.repeat(1000)}</table>`);
  await sized(20);
  expectRefusal(await failureOf(jev.read({ format: "table" })), 2_000_000);
  await sized(2);
  expect((await jev.read({ format: "table" })).tables).toHaveLength(1);
});

test("300 characters are typed key by key, and more go in one piece", async () => {
  const { url } = await open(`<input aria-label="Note" onkeydown="keys++" oninput="pieces++">`);
  const page = await browser.pageAt(url);
  const [{ ref }] = (await jev.observe()).elements;
  for (const [length, keys, pieces] of [
    [300, 300, 300],
    [301, 0, 1],
    [200_000, 0, 1],
  ]) {
    await page.evaluate(`keys = pieces = 0; document.querySelector("input").value = ""`);
    await jev.act({ action: "type", ref, text: words(length) });
    expect(await page.evaluate("[keys, pieces]")).toEqual([keys, pieces]);
    expect(await page.inputValue("input")).toBe(words(length));
  }
});

test("an observation learns of 5,000 elements with listeners, and the next one of the rest", async () => {
  await open(`${list(9999, (place) => `<div>Tea ${place}</div>`).join("")}<script>
    for (const row of document.querySelectorAll("div")) row.addEventListener("click", () => {});
  </script>`);
  const count = async () => (await jev.observe({ scope: "page", max_items: 50_000 })).elements.length;
  expect([await count(), await count()]).toEqual([5000, 9999]);
});

test("40 off-screen matches join the table for a goal, and 100 off-screen fields for a run with values", async () => {
  const offered = async (count, control, send) => {
    await open(`<button>Go</button><div style="height: 3000px"></div>${list(count, control).join("<br>")}`);
    standIn.reset();
    await send();
    return standIn.requests[0].body.state.elements.match(/"(Tea|Note) \d+"/g).length;
  };
  const link = (place) => `<a href="/${place}">Tea ${place}</a>`;
  const field = (place) => `<input aria-label="Note ${place}">`;
  const run = () => jev.run({ goal: "Sign up", values: { name: "Ada" }, max_steps: 1 });
  for (const count of [40, 2000]) expect(await offered(count, link, () => jev.decide({ goal: "Open tea" }))).toBe(40);
  for (const count of [100, 1000]) expect(await offered(count, field, run)).toBe(100);
});

test("the panel lists 300 left-out controls", async () => {
  for (const count of [300, 30_000]) {
    await jev.open({ url: site.page("<button hidden>Tea</button>".repeat(count)), front: true });
    const panel = await openPanel(browser);
    await panel.getByRole("tab", { name: "Elements" }).click();
    await expect.poll(() => panel.getByRole("row").filter({ hasText: "Hidden" }).count()).toBe(300);
    await panel.close();
  }
});

test("readiness holds for 60 minutes, and is checked again when they are over", async () => {
  const worker = await browser.worker();
  const due = () => worker.evaluate(async () => (await chrome.alarms.get("readiness"))?.scheduledTime ?? 0);
  const before = Date.now();
  await worker.evaluate(() => chrome.alarms.create("readiness", { when: Date.now() }));
  await expect.poll(due, { timeout: 45_000 }).toBeGreaterThanOrEqual(before + 3_600_000);
  expect(await due()).toBeLessThanOrEqual(Date.now() + 3_600_000);
});

test("only the latest 3 collections are kept for their cursors", async () => {
  await open(`<ul>${list(40, (place) => `<li><a href="/${place}">Tea ${place}</a> $${place}`).join("")}</ul>`);
  const input = { collect: true, max_records: 30, max_chars: 400 };
  const cursors = [];
  for (const _ of list(4, Number)) cursors.push((await jev.read(input)).cursor);
  expect((await failureOf(jev.read({ ...input, cursor: cursors[0] }))).error.code).toBe("stale_cursor");
  expect((await jev.read({ ...input, cursor: cursors[1] })).records).not.toEqual([]);
});

test("20 prompts wait for the user, and every further call is refused", async () => {
  const sites = await Promise.all(list(60, () => serveSite()));
  const attended = await startBrowser({ launch: { unattended: false }, env: CAPPED });
  onTestFinished(() => Promise.all([attended, ...sites].map((each) => each.close())));
  const refusals = [];
  for (const { origin } of sites) {
    attended.jev.open({ url: origin }).catch((error) => error.code === "refused" && refusals.push(error.message));
  }
  await expect.poll(() => refusals).toEqual(list(40, () => "20 prompts already wait for the user."));
  expect((await attended.jev.status()).enabled).toBe(true);
});
