import { join } from "node:path";
import axe from "axe-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SHOP } from "../../pictures/shop.ts";
import { startBrowser } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { click, firstOffered, startStandIn } from "../../support/stand-in.ts";
import {
  answerPrompt,
  changeSetting,
  openPanel,
  openPopup,
  promptWindow,
  showSettings,
  switchOff,
} from "../../support/views.ts";

// Every screen in both languages and themes. With PICTURES=FOLDER, a screenshot of each is saved there too.

let browser;
let jev;
let shop;
let other;
let popup;

/** The open settings change the language for every page. */
async function check(name, page) {
  await page.evaluate(axe.source);
  for (const language of ["ko", "en"]) {
    await popup.locator("[name=language]").selectOption(language);
    await page.locator(`html[lang=${language}]`).waitFor();
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const found = await page.evaluate(async () => {
        const { violations } = await window.axe.run({
          preload: false,
          resultTypes: ["violations"],
          rules: { "target-size": { enabled: true } },
        });
        const { scrollWidth, clientWidth } = document.documentElement;
        return {
          violations: violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
          ),
          tooWide: scrollWidth > clientWidth,
          moving: document.getAnimations().length,
        };
      });
      expect.soft(found, `${name}, ${language}, ${colorScheme}`).toEqual({ violations: [], tooWide: false, moving: 0 });
      if (!process.env.PICTURES) continue;
      await page
        .locator("body")
        .screenshot({ path: join(process.env.PICTURES, `${name}-${language}-${colorScheme}.png`) });
    }
  }
}

async function checkPopup(name, ready) {
  const page = await openPopup(browser);
  await page.getByText(ready).first().waitFor();
  await check(name, page);
  await page.close();
}

beforeAll(async () => {
  [jev, shop, other] = await Promise.all([startStandIn(), serveSite(SHOP), serveSite()]);
  jev.script = firstOffered(click("Track parcel", { p: 0.91 }), click("Your orders", { p: 0.84 }));
  browser = await startBrowser({ launch: { provider: "jev", unattended: false, site: shop.origin }, env: jev.env });
  await browser.jev.open({ url: shop.url(), front: true });
  await browser.jev.run({ goal: "Track my parcel", completion_text: "Out for delivery" });
  await browser.jev.act({ action: "back" });
  popup = await openPopup(browser);
  await showSettings(popup);
});

afterAll(async () => {
  await browser?.close();
  for (const part of [jev, shop, other]) await part?.close();
});

test("the popup and its settings", async () => {
  await checkPopup("popup", /[1-9] requests/);
  await popup.getByLabel("Timeout").fill("999");
  await popup.getByLabel("Timeout").press("Enter");
  await popup.getByRole("alert").waitFor();
  await check("settings", popup);
});

const PARTS = {
  Timeline: (panel) => panel.getByText("What was sent").first().click(),
  Elements: (panel) => panel.getByText("Close menu").waitFor(),
  async Playground(panel) {
    await panel.getByLabel("Goal").fill("Where is my watering can?");
    await panel.getByRole("button", { name: "Decide" }).click();
    await panel.getByRole("article").waitFor();
  },
  Health: (panel) => panel.getByText("Export report").waitFor(),
};

test.each(Object.keys(PARTS))("the panel's %s, as narrow as a side panel gets", async (name) => {
  const panel = await openPanel(browser);
  await panel.setViewportSize({ width: 360, height: 700 });
  await panel.getByRole("tab", { name }).click();
  await PARTS[name](panel);
  await check(name.toLowerCase(), panel);
  await panel.close();
});

test("the window that asks for a grant or an approval", async () => {
  await browser.jev.open({ url: shop.url("/checkout") });
  const { ref } = (await browser.jev.observe({})).elements.find(({ label }) => label === "Place order");
  const calls = {
    approval: () => browser.jev.act({ action: "click", ref }),
    grant: () => browser.jev.open({ url: other.url() }),
  };
  for (const [name, call] of Object.entries(calls)) {
    const ended = call().catch(() => {});
    const window = await promptWindow(browser);
    await window.locator("[value=refuse][aria-disabled=false]").waitFor();
    await check(name, window);
    await Promise.all([window.waitForEvent("close"), answerPrompt(browser, "refuse"), ended]);
  }
});

test("the popup with a failed link, and while OFF", async () => {
  jev.fail("wrong_key", 100);
  await changeSetting(browser, "timeout_s", 20);
  await checkPopup("failed", "From the environment");
  await switchOff(browser);
  await checkPopup("off", /\d requests/);
});
