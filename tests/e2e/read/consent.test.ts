import { afterAll, beforeAll, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";
import { allowSite, answerPrompt, switchOff } from "../../support/views.ts";
import { growing } from "./lists.ts";

let browser, site, other;
beforeAll(async () => {
  [browser, site, other] = await Promise.all([
    startBrowser({ launch: { unattended: false } }),
    serveSite(),
    serveSite({}, { host: "localhost" }),
  ]);
  await allowSite(browser, site.origin);
});
afterAll(async () => {
  await browser.close();
  site.close();
  other.close();
});

test("a frame of a site that is not allowed is named, and not read", async () => {
  await browser.jev.open({ url: site.page(`<p>Mine</p><iframe src="${other.page("Theirs")}"></iframe>`) });
  expect(await browser.jev.read()).toMatchObject({
    text: "Mine",
    unread_frames: [{ site: other.origin, reason: "not_allowed" }],
  });
});

test("a click of a collection needs the approval that any click would", async () => {
  const { url } = await browser.jev.open({ url: site.page(growing(60, "Pay now")) });
  const collecting = browser.jev.read({ collect: true, next: "Pay now" });
  expect(await answerPrompt(browser, "refuse")).toContain("Pay now");
  expect(await collecting).toMatchObject({ status: "partial", total: 20, collected: { error: { code: "refused" } } });
  expect(await (await browser.pageAt(url)).locator("article").count()).toBe(20);
});

test("nothing is read while OFF", async () => {
  await switchOff(browser);
  for (const call of [() => browser.jev.read(), () => browser.jev.ask({ asks: [{ intent: "locate", goal: "tea" }] })]) {
    expect((await failureOf(call())).error.code).toBe("off");
  }
});
