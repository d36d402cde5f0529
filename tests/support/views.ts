import { EXTENSION_URL, until } from "./browser.ts";

// Everything here goes through the extension's real pages, as a person would. `browser` is from `startBrowser`.

/** One of the extension's pages as a background tab, so that the tab in front stays the current site. */
async function openView(browser, name) {
  const url = `${EXTENSION_URL}${name}.html`;
  const opened = browser.context.waitForEvent("page", (page) => page.url() === url);
  await (await browser.worker()).evaluate((url) => chrome.tabs.create({ url, active: false }), url);
  const page = await opened;
  // A background tab draws at full speed only while something watches it, and each click waits for two frames.
  const session = await browser.context.newCDPSession(page);
  await session.send("Page.startScreencast", { maxWidth: 16, maxHeight: 16 });
  await page.locator("main").waitFor();
  return page;
}

export const openPopup = (browser) => openView(browser, "popup");
export const openPanel = (browser) => openView(browser, "panel");

async function inPopup(browser, work) {
  const popup = await openPopup(browser);
  try {
    await work(popup);
  } finally {
    await popup.close();
  }
}

export async function showSettings(popup) {
  await popup.locator("header button").last().click();
  await popup.locator("[name=model]").waitFor();
}

function inSettings(browser, work) {
  return inPopup(browser, async (popup) => {
    await showSettings(popup);
    await work(popup);
  });
}

async function setSwitch(popup, checked) {
  const power = popup.getByRole("switch");
  if ((await power.isChecked()) !== checked) await power.click();
  await popup.getByRole("switch", { checked }).waitFor();
}

/** Switches ON, which allows the front tab's site, and waits until readiness has passed or failed. */
export function switchOn(browser) {
  return inPopup(browser, async (popup) => {
    await setSwitch(popup, true);
    await popup.locator("[data-state=ready], [data-state=failed]").waitFor();
  });
}

export function switchOff(browser) {
  return inPopup(browser, (popup) => setSwitch(popup, false));
}

/** Throws if the popup refuses the value. */
export function changeSetting(browser, name, value) {
  return inSettings(browser, async (popup) => {
    const field = popup.locator(`[name=${name}]`);
    if (name === "provider") {
      await popup.locator(`[type=radio][value=${value}]`).click();
      await popup.locator(`[data-provider=${value}]`).waitFor();
    } else if (name === "language") {
      await field.selectOption(value);
      await popup.locator(`[data-language=${value}]`).waitFor();
    } else if ((await field.inputValue()) !== String(value)) {
      await field.fill(String(value));
      await field.press("Enter");
      const outcome = popup.locator(".saved:not(:empty), .field + [role=alert]");
      if ((await outcome.getAttribute("role")) === "alert") throw new Error(await outcome.textContent());
    }
  });
}

/** Allows an origin always, or with "*" every site. */
export function allowSite(browser, site) {
  return inSettings(browser, async (popup) => {
    if (site === "*") {
      await popup.locator("[name=all-sites]").click();
    } else {
      await popup.locator("[name=site]").fill(site);
      await popup.locator("[name=site]").press("Enter");
    }
    await popup.locator(`[data-site="${site}"][data-scope=always]`).waitFor();
  });
}

export function revokeSite(browser, site) {
  return inSettings(browser, async (popup) => {
    const row = popup.locator(`[data-site="${site}"][data-scope]`).first();
    await row.locator("button, input").click();
    await row.waitFor({ state: "detached" });
  });
}

export function stopTask(browser, name) {
  return inPopup(browser, async (popup) => {
    const row = popup.getByRole("listitem").filter({ has: popup.getByText(name, { exact: true }) });
    await row.getByRole("button").click();
    await row.waitFor({ state: "detached" });
  });
}

/** The prompt windows that are open now. */
export function promptWindows(browser) {
  return browser.context.pages().filter((page) => page.url() === `${EXTENSION_URL}prompt.html`);
}

/** The window, once it shows a prompt. */
export function promptWindow(browser) {
  return until(async () => {
    const page = promptWindows(browser).at(-1);
    return (await page?.locator("[data-prompt]").count()) && page;
  });
}

/** Answers the oldest prompt with approve, refuse, task, always or all, or closes its window. Gives the text shown. */
export async function answerPrompt(browser, answer) {
  const page = await promptWindow(browser);
  const prompt = page.locator(`[data-prompt="${await page.locator("main").getAttribute("data-prompt")}"]`);
  const text = await prompt.innerText();
  if (answer === "close") await page.close();
  // The window ignores a click that comes just as it gains the focus, so one may need repeating.
  await until(async () => {
    if (page.isClosed() || (await prompt.count()) === 0) return true;
    await prompt.locator(`button[value=${answer}]`).click({ timeout: 2000 });
    await prompt.waitFor({ state: "detached", timeout: 2000 });
  });
  return text;
}
