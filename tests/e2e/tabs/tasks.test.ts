import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";

const site = await serveSite();
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), site.close()]));

test("a task opens, lists and closes its tabs", async () => {
  const url = site.page("<title>One</title>");
  const { tab, ...page } = await browser.jev.open({ url });
  expect(page).toEqual({ status: "ok", url, title: "One" });
  expect((await browser.jev.tabs({})).tabs).toMatchObject([{ tab, current: true }]);
  expect(await browser.jev.finish({})).toMatchObject({ closed: [tab] });
});
