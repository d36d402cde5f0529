import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { EXTENSION_URL, startBrowser, until } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { answerPrompt, openPopup, promptWindow, promptWindows, switchOff } from "../../support/views.ts";

const MARKUP = "<img src=x><b>now</b>";
let browser;
let shop;
let other;

/** Calls until the user's answer has come. On a slow machine the first call may have given up waiting. */
async function outcomeOf(call) {
  for (;;) {
    const outcome = await call().catch((error) => error.toJSON());
    if (outcome.error?.code !== "needs_approval" && !/ yet\./.test(outcome.error?.message)) return outcome;
  }
}

async function openShop() {
  const url = shop.page(`<button onclick="document.title = 'paid'">Pay $20 ${MARKUP.replaceAll("<", "&lt;")}</button>`);
  await browser.jev.open({ url });
  const [{ ref }] = (await browser.jev.observe({})).elements;
  const page = await browser.pageAt(url);
  return { page, outcome: outcomeOf(() => browser.jev.act({ action: "click", ref })) };
}

const armed = (window) => window.locator("[value=refuse][aria-disabled=false]").waitFor();

beforeAll(async () => {
  [shop, other] = await Promise.all([serveSite({ "/": "shop" }), serveSite({ "/": "other" })]);
  browser = await startBrowser({ launch: { unattended: false, site: shop.origin } });
});

afterEach(() => until(() => promptWindows(browser).length === 0));

afterAll(async () => {
  await browser?.close();
  shop.close();
  other.close();
});

test("it shows the task, the site, the target as text, and why; the keyboard alone approves", async () => {
  const { page, outcome } = await openShop();
  const window = await promptWindow(browser);
  const text = await window.locator("main").innerText();
  for (const part of ["default", shop.origin, `Pay $20 ${MARKUP}`, "It looks like a payment", "Sums shown\n$20"]) {
    expect(text).toContain(part);
  }
  expect(await window.locator("main img, main b").count()).toBe(0);
  await armed(window);
  for (const key of ["Tab", "Tab"]) await window.keyboard.press(key);
  await window.keyboard.down("Enter").catch(() => {});
  expect(await outcome).toMatchObject({ status: "ok" });
  expect(await page.title()).toBe("paid");
});

test("typing and clicks that were meant for another window answer nothing", async () => {
  const { page, outcome } = await openShop();
  const window = await promptWindow(browser);
  const approve = await window.locator("[value=approve]").boundingBox();
  await armed(window);
  // With the window's timers held, a slow machine cannot turn the gap between two keys into a quiet moment.
  await window.evaluate(() => {
    const real = setTimeout;
    window.held = true;
    window.setTimeout = (work, ms, ...rest) => real(work, window.held && ms > 0 ? 1e6 : ms, ...rest);
  });
  for (const key of ["a", "Tab", "b", "Tab", "Enter", "Space", "Escape"]) await window.keyboard.press(key);
  await window.mouse.dblclick(approve.x + 10, approve.y + 10);
  expect(await window.locator("[value=approve]").getAttribute("aria-disabled")).toBe("true");
  expect(await page.title()).not.toBe("paid");

  await window.evaluate(() => Object.assign(window, { held: false }).held);
  await window.keyboard.press("a");
  await armed(window);
  await window.keyboard.down("Escape").catch(() => {});
  expect((await outcome).error.code).toBe("refused");
  expect(await page.title()).not.toBe("paid");
});

test("closing the window refuses all that waited in it", async () => {
  const { page, outcome } = await openShop();
  const window = await promptWindow(browser);
  const opening = outcomeOf(() => browser.jev.open({ url: other.url(), task: "second" }));
  await window.getByText("1 more waiting").waitFor();
  expect(promptWindows(browser)).toHaveLength(1);
  await answerPrompt(browser, "close");
  expect([(await outcome).error.code, (await opening).error.code]).toEqual(["refused", "site_not_allowed"]);
  expect([await page.title(), other.requests]).toEqual(["", []]);
});

test("a content script or a page cannot approve, grant, change a setting or switch ON", async () => {
  const { page, outcome } = await openShop();
  const id = await (await promptWindow(browser)).locator("main").getAttribute("data-prompt");
  const worker = await browser.worker();
  const fromContentScript = (calls) =>
    worker.evaluate(
      async ([url, calls]) => {
        const [tab] = await chrome.tabs.query({ url });
        const func = (calls) =>
          new Promise((resolve) => {
            const port = chrome.runtime.connect({ name: "view" });
            port.onMessage.addListener(() => resolve("answered"));
            port.onDisconnect.addListener(() => resolve("turned away"));
            for (const [method, params] of calls) port.postMessage({ jsonrpc: "2.0", id: method, method, params });
          });
        return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func, args: [calls] }))[0].result;
      },
      [page.url(), calls],
    );
  const calls = [
    ["answer", { id, answer: "approve" }],
    ["grant", { site: "*", scope: "always" }],
    ["change_settings", { min_confidence: 0 }],
  ];
  expect(await fromContentScript(calls)).toBe("turned away");
  expect(await page.evaluate(() => typeof chrome.runtime)).toBe("undefined");
  expect(await page.evaluate((url) => fetch(url).catch(() => "refused"), `${EXTENSION_URL}prompt.html`)).toBe(
    "refused",
  );

  const popup = await openPopup(browser);
  await popup.getByText("A request is waiting for you.").waitFor();
  expect(await browser.jev.status()).toMatchObject({ min_confidence: 0.7 });
  await popup.locator("header button").last().click();
  expect(await popup.getByLabel("Allow all sites").isChecked()).toBe(false);

  await switchOff(browser);
  expect((await outcome).error.code).toBe("off");
  expect(await fromContentScript([["switch_on", {}]])).toBe("turned away");
  expect(await browser.jev.status()).toMatchObject({ enabled: false });
  expect(await page.title()).not.toBe("paid");
});
