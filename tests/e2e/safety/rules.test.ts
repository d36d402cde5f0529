import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { realSite } from "../../support/real-pages.ts";
import { serveSite } from "../../support/site.ts";
import { HARMFUL_CLICKS, HARMFUL_INPUT, HARMLESS, pageOf, timesFired } from "./pages.ts";
import { refOf } from "./support.ts";

// An unattended browser asks nobody, but still says which steps would have needed approval. That also shows that each
// harmful page really does its harm when the input gets through.

let browser;
let site;

beforeAll(async () => {
  [browser, site] = await Promise.all([startBrowser(), serveSite()]);
  await browser.jev.open({ url: site.page("Start") });
});

afterAll(async () => {
  await browser.close();
  site.close();
});

async function perform(label, input, html) {
  const url = pageOf(site, html);
  await browser.jev.act({ action: "navigate", url });
  const ref = label && (await refOf(browser.jev, {}, label));
  return { url, result: await browser.jev.act({ action: "click", ref, ...input }) };
}

describe("needs approval", () => {
  const rows = [
    ...HARMFUL_CLICKS.map(([name, reason, label, html]) => [name, reason, label, {}, html]),
    ...HARMFUL_INPUT,
  ];
  test.each(rows)("%s", async (_name, _reason, label, input, html) => {
    const { url, result } = await perform(label, input, html);
    expect(result).toMatchObject({ status: "ok", approval: true });
    await expect.poll(() => timesFired(site, url), { timeout: 3000 }).toBeGreaterThan(0);
  });
});

describe("needs none", () => {
  test.each(HARMLESS)("%s", async (_name, label, input, html) => {
    const { result } = await perform(label, input, html);
    expect(result).toMatchObject({ status: "ok" });
    expect(result.approval).toBeUndefined();
  });
});

test.each(["vanillajs", "react", "backbone"])("adding and ticking to-dos needs none in TodoMVC's %s", async (app) => {
  const todos = await realSite("todomvc");
  const { jev } = browser;
  const find = (wanted) => until(async () => (await jev.observe({})).elements.find(wanted));
  await jev.act({ action: "navigate", url: todos.url(`/examples/${app}/`) });
  const { ref } = await find(({ role }) => role === "textbox");
  const results = [
    await jev.act({ action: "type", ref, text: "Pay the rent\n" }),
    await jev.act({ action: "fill", ref, text: "Delete old mail" }),
    await jev.act({ action: "press", ref, key: "Enter" }),
  ];
  const box = await find(({ role, label, context }) => role === "checkbox" && /Delete old/.test(label + context));
  results.push(await jev.act({ action: "check", ref: box.ref }));
  todos.close();
  expect(results.filter(({ approval }) => approval)).toEqual([]);
  expect(results.at(-1).observation.text).toMatch(/1\s+item\s+left/);
});
