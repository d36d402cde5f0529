import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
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
