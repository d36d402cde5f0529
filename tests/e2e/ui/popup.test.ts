import { afterAll, beforeAll, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";
import {
  allowSite,
  changeSetting,
  openPopup,
  revokeSite,
  showSettings,
  stopTask,
  switchOff,
  switchOn,
} from "../../support/views.ts";

const MARKUP = "<img src=x><b>bold</b>";
let browser;
let site;
let popup;

const shown = () => popup.locator("body").innerText();
const toolbar = async () =>
  (await browser.worker()).evaluate(() => Promise.all([chrome.action.getBadgeText({}), chrome.action.getTitle({})]));

beforeAll(async () => {
  site = await serveSite({ "/": `<title>${MARKUP}</title><button onclick="this.textContent++">0</button>` });
  browser = await startBrowser({ launch: false });
  await browser.context.pages()[0].goto(site.url());
  popup = await openPopup(browser);
});

afterAll(async () => {
  await browser?.close();
  site.close();
});

test("a fresh install is OFF, and the switch names the site that it would allow", async () => {
  expect(await popup.getByRole("switch", { name: "Jevtab" }).isChecked()).toBe(false);
  expect(await shown()).toContain(`Switching ON allows ${site.origin} until you switch OFF.`);
  await expect.poll(toolbar).toEqual(["", "Jevtab is OFF"]);
});

test("a failed link shows its fix, and without a keychain the alternatives are named", async () => {
  await popup.getByRole("switch").press("Space");
  await expect.poll(shown).toMatch(/Not ready.*Host\s*: passed.*Key\s*: failed.*jevtab key set/s);
  await expect.poll(shown).toMatch(/No keychain is available.*TYPESAFE_API_KEY.*Local/);
  expect(await popup.getByRole("button", { name: "Set key" }).count()).toBe(0);
  await expect.poll(toolbar).toEqual(["!", "Jevtab is ON, but not ready"]);
});

test("in Korean the cause and the fix are Korean, at once and in the toolbar too", async () => {
  await changeSetting(browser, "language", "ko");
  await expect.poll(shown).toMatch(/API 키가 없습니다.*키를 저장하거나 로컬 제공자를 선택하세요/s);
  expect(await popup.locator("html").getAttribute("lang")).toBe("ko");
  await expect.poll(toolbar).toEqual(["!", "Jevtab이 켜져 있지만 준비되지 않았습니다"]);
  await changeSetting(browser, "language", "auto");
});

test("one click on the fix makes it ready with local", async () => {
  await popup.getByRole("button", { name: "Use local instead" }).click();
  await expect.poll(shown).toMatch(/Ready.*Page\s*: passed.*Allowed until OFF/s);
  expect(await browser.jev.status()).toMatchObject({ enabled: true, execution_ready: true });
  await expect.poll(toolbar).toEqual(["ON", "Jevtab is ON"]);
});

test("a setting out of range is refused, and the old one stays", async () => {
  await changeSetting(browser, "min_confidence", 0.85);
  const page = await openPopup(browser);
  await showSettings(page);
  const field = page.getByLabel("Minimum confidence");
  for (const typed of ["1.5", "-1", "", "high"]) {
    await field.fill(typed);
    await field.press("Enter");
    await expect.poll(() => field.inputValue()).toBe("0.85");
    expect(await page.getByRole("alert").innerText()).toBe("Not saved. Enter a number from 0 to 1.");
  }
  await page.getByLabel("Site to allow always").fill("file:///notes.txt");
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByText("That is not a site.").waitFor();
  await page.close();
  expect(await browser.jev.status()).toMatchObject({ min_confidence: 0.85 });
});

test("a task is listed with its title as text, and Stop ends it", async () => {
  await browser.jev.open({ url: site.url(), task: "errand" });
  await expect.poll(shown).toContain(`1 tab · ${MARKUP}`);
  expect(await popup.locator("main img, main b").count()).toBe(0);
  await stopTask(browser, "errand");
  expect((await failureOf(browser.jev.observe({ task: "errand" }))).error.code).toBe("stopped");
});

test("only an explicit choice outlives OFF", async () => {
  await switchOff(browser);
  await expect.poll(shown).toContain("Not allowed");
  await allowSite(browser, site.origin);
  await switchOn(browser);
  await switchOff(browser);
  await expect.poll(shown).toMatch(/OFF.*Always allowed/s);
  await revokeSite(browser, site.origin);
  await expect.poll(shown).toContain("Not allowed");
});

test("an open popup goes on working after the worker has died", async () => {
  const session = await browser.context.newCDPSession(popup);
  const pid = browser.hostPid();
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await until(() => browser.hostPid() && browser.hostPid() !== pid);
  await popup.getByRole("switch").click();
  await until(async () => (await browser.jev.status()).execution_ready);
});
