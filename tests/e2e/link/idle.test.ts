import { afterAll, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { churn, extensionCalls } from "../../support/idle.ts";
import { serveSite } from "../../support/site.ts";

const site = await serveSite();
const browser = await startBrowser();
afterAll(() => Promise.all([browser.close(), site.close()]));

test("no code of Jevtab runs in a page before a task works in it, or after", async () => {
  const url = site.page('<label><input type="checkbox"> Agree</label>');
  const page = await browser.context.newPage();
  await page.goto(url);
  const busyPage = () => churn(page, 10).then(() => page.keyboard.press("a"));
  expect(await extensionCalls(page, busyPage)).toBe(0);

  const working = await extensionCalls(page, async () => {
    const { tab } = (await browser.jev.tabs()).tabs.find((listed) => listed.url === url);
    await browser.jev.claim({ tab });
    const [{ ref }] = (await browser.jev.observe({ query: "agree" })).elements;
    await browser.jev.act({ action: "click", ref });
    await browser.jev.read();
    await browser.jev.finish();
  });
  expect(working).toBeGreaterThan(0);
  await expect.poll(() => extensionCalls(page, busyPage)).toBe(0);
});
