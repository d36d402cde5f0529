import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { driver } from "../../support/acting.ts";
import { launchBrowser, until } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { startDisplay } from "../../support/xvfb.ts";

// Playwright hides a background tab's faults, so this browser is plain and headed, and its keys come from the display.

const onLinux = process.platform === "linux";
const [site, otherSite] = [await serveSite(), await serveSite({}, { host: "localhost" })];
const display = onLinux ? await startDisplay() : undefined;
const front =
  site.page(`<textarea autofocus aria-label=Draft style="position:fixed;inset:0;width:100%;height:100%"></textarea>
  <script>onblur = () => fetch("/blurred"); oninput = (e) => fetch("/draft?" + e.timeStamp + "=" + e.target.value)</script>`);
const browser = display && (await launchBrowser(["--unattended", "--provider", "local", front], display.env));
const xdotool = (...args) => promisify(execFile)("xdotool", args, { env: { ...process.env, ...display.env } });
afterAll(async () => {
  await browser?.close();
  for (const thing of [display, site, otherSite]) thing?.close();
});

const draft = () =>
  site.requests
    .flatMap((path) => (path.startsWith("/draft?") ? [path.slice("/draft?".length).split("=")] : []))
    .sort(([a], [b]) => a - b)
    .at(-1)?.[1];
const frontTab = async () => (await browser.jev.tabs({})).tabs.find((row) => row.front).tab;

async function work(task) {
  const framed = site.page(`<button onclick="fetch('/framed-${task}-' + event.isTrusted)">Framed</button>`);
  const second = otherSite.page(`<iframe src="${framed}"></iframe>`);
  const url = site.page(
    `<input id=who aria-label=Name><select id=size aria-label=Size><option>S<option>L</select>
    <button onclick="requestAnimationFrame(() => setTimeout(() => out.append(who.value + size.value + ' done')))">Add</button>
    <p id=out></p><a href="${second}">Next</a>`,
  );
  await browser.jev.open({ url, task });
  const { act } = driver(browser.jev, { task });
  await act("type", "Name", { text: task });
  await act("select", "Size", { option: "L" });
  await act("click", "Add");
  await act("wait", undefined, { text: `${task}L done` });
  await act("click", "Next");
  await act("click", "Framed");
  expect((await browser.jev.screenshot({ task })).area.width).toBeGreaterThan(1000);
  await until(() => site.requests.includes(`/framed-${task}-true`));
}

test.runIf(onLinux)("two tasks work in tabs that were never shown, while the user types in the front one", async () => {
  // The front tab becomes the user's own, with no debugger to feign its focus.
  await browser.jev.finish({ keep: [browser.ready.tab] });
  await xdotool("mousemove", "600", "500", "click", "1");
  await until(() => xdotool("key", "BackSpace", "x").then(draft));
  await xdotool("key", "ctrl+a", "BackSpace");
  site.requests.length = 0;
  let typed = "";
  let working = true;
  const tasks = Promise.all([work("ann"), work("bob")]).finally(() => {
    working = false;
  });
  const typing = (async () => {
    for (; working && typed.length < 70; typed += "abcde") await xdotool("type", "--delay", "60", "abcde");
  })();
  await Promise.all([tasks, typing]);
  await expect.poll(draft).toBe(typed);
  expect([await frontTab(), site.requests.includes("/blurred")]).toEqual([browser.ready.tab, false]);
});

test.runIf(onLinux)("a tab that an action opens stays behind, and a dialog there is reported", async () => {
  const next = site.page(`<button onclick="out.append(confirm('Go on?'))">Ask</button><p id=out>`);
  const url = site.page(
    `<a target=_blank href="${next}">Link</a><button onclick="window.open('${next}')">Script</button>`,
  );
  const { tab } = await browser.jev.open({ url, task: "ann" });
  const { act } = driver(browser.jev, { task: "ann" });
  for (const label of ["Link", "Script"]) {
    expect((await driver(browser.jev, { task: "ann", tab }).act("click", label)).effect).toBe("new_tab");
    expect(await frontTab()).toBe(browser.ready.tab);
    if (label === "Link") expect(site.requests).not.toContain("/blurred");
  }
  expect((await act("click", "Ask")).effect).toBe("dialog");
  expect((await act("dialog")).observation.text).toContain("true");
  expect(await frontTab()).toBe(browser.ready.tab);
});
