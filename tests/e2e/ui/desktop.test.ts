import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EXTENSION_URL, startBrowser, until } from "../../support/browser.ts";
import { startKeyring } from "../../support/keyring.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { openPopup, showSettings, switchOn } from "../../support/views.ts";
import { startDisplay } from "../../support/xvfb.ts";

// A headed browser on a display of its own, with the toolbar's real popup, real keystrokes, zenity and a keyring.

let display;
let keyring;
let jev;
let site;
let browser;

const xdotool = async (...args) =>
  (await promisify(execFile)("xdotool", args, { env: { ...process.env, ...display.env } })).stdout.trim();

/** There is no window manager to hand out the focus. */
async function focusWindow(title) {
  const id = await until(() => xdotool("search", "--onlyvisible", "--limit", "1", "--name", title));
  await xdotool("windowfocus", "--sync", id);
}

/** Playwright sees the toolbar's popup only on a connection that is made after it has opened. */
async function inToolbarPopup(work) {
  await focusWindow("Counter");
  await until(async () => (await browser.worker()).evaluate(() => chrome.action.openPopup().then(() => true)));
  const [port] = readFileSync(join(browser.profile, "DevToolsActivePort"), "utf8").split("\n");
  const second = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const popup = await until(() =>
    second
      .contexts()[0]
      .pages()
      .find((page) => page.url() === `${EXTENSION_URL}popup.html`),
  );
  await work(popup);
  await popup.close();
  await second.close();
}

const contextsOf = async (type) =>
  (await browser.worker()).evaluate((type) => chrome.runtime.getContexts({ contextTypes: [type] }), type);

describe.runIf(process.platform === "linux")("on a desktop", () => {
  beforeAll(async () => {
    [display, keyring, jev, site] = await Promise.all([
      startDisplay(),
      startKeyring(),
      startStandIn(),
      serveSite({ "/": `<title>Counter</title><button onclick="clicks++">Count</button><script>clicks = 0</script>` }),
    ]);
    const env = { ...display.env, ...keyring.env, TYPESAFE_BASE_URL: jev.url, GSK_RENDERER: "cairo" };
    browser = await startBrowser({ launch: false, headless: false, env, args: ["--remote-debugging-port=0"] });
    await browser.context.pages()[0].goto(site.url());
  });

  afterAll(async () => {
    await browser?.close();
    for (const part of [display, keyring, jev, site]) await part?.close();
  });

  test("the key is set, replaced and removed through the system's masked prompt", async () => {
    await switchOn(browser);
    const settings = await openPopup(browser);
    await showSettings(settings);
    async function enter(button, key) {
      const popup = await openPopup(browser);
      await showSettings(popup);
      await popup.getByRole("button", { name: button }).click();
      await popup.getByText("Enter the key in the system's prompt.").waitFor();
      // The toolbar's popup closes when the prompt takes the focus.
      await popup.close();
      await focusWindow("^Jevtab$");
      await xdotool("type", "--delay", "2", key);
      await xdotool("key", "Return");
    }
    const activation = async () => (await browser.jev.status()).activation;

    await enter("Set key…", "apikey_wrong_canary");
    await until(async () => (await activation()).error?.code === "wrong_key");
    await settings.getByText("In the keychain").waitFor();

    await enter("Replace…", jev.key);
    await until(async () => (await activation()).state === "ready");
    expect(jev.requests.at(-1).headers.authorization).toBe(`Bearer ${jev.key}`);
    expect(await settings.content()).not.toContain(jev.key);

    await settings.locator(".key").getByRole("button", { name: "Remove" }).click();
    await settings.getByRole("button", { name: "Remove for good" }).click();
    await settings.getByText("Not set").waitFor();
    await until(async () => (await activation()).error?.code === "no_key");
    await settings.close();
  });

  test("after a click on the real popup's switch, act exits with 4 and does nothing, and status answers", async () => {
    await switchOn(browser);
    const url = site.url("/?task");
    await browser.jev.open({ url });
    const page = await browser.pageAt(url);
    const [{ ref }] = (await browser.jev.observe({})).elements;
    expect((await browser.cli(["act", "click", "--ref", ref])).code).toBe(0);

    await inToolbarPopup(async (popup) => {
      expect(await contextsOf("POPUP")).toHaveLength(1);
      await popup.getByRole("switch", { checked: true }).click();
      await popup.getByRole("switch", { checked: false }).waitFor();
    });

    const refused = await browser.cli(["act", "click", "--ref", ref]);
    expect([refused.code, refused.json.error.code]).toEqual([4, "off"]);
    expect(await page.evaluate("clicks")).toBe(1);
    expect((await browser.cli(["status"])).json).toMatchObject({ status: "ok", enabled: false });
  });

  test("the shortcut switches OFF", async () => {
    await switchOn(browser);
    await focusWindow("Counter");
    await xdotool("key", "alt+shift+j");
    await expect.poll(async () => (await browser.jev.status()).enabled).toBe(false);
  });

  test("the popup opens the panel at the side, or as a tab where there is no side panel", async () => {
    const popup = await openPopup(browser);
    await popup.evaluate(() => delete chrome.sidePanel);
    await popup.getByRole("button", { name: "Diagnostics" }).click();
    await (await browser.pageAt(`${EXTENSION_URL}panel.html`)).getByRole("tablist").waitFor();
    expect(await contextsOf("SIDE_PANEL")).toEqual([]);

    await (await openPopup(browser)).getByRole("button", { name: "Diagnostics" }).click();
    await expect.poll(() => contextsOf("SIDE_PANEL")).toHaveLength(1);
  });
});
