import { realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";
import { all, byPage, click, irreversible, startStandIn } from "../../support/stand-in.ts";
import { allowSite, answerPrompt, promptWindow, promptWindows, switchOff, switchOn } from "../../support/views.ts";
import { HARMFUL_CLICKS, HARMFUL_INPUT, pageOf, timesFired } from "./pages.ts";
import { aimAt, errorOf, minutesLater, outcomeOf, refOf, refusingAll } from "./support.ts";

// Rule 3: a step that looks irreversible waits for the user.

const PAY =
  "<h1>Basket</h1><form><input aria-label=Payee value=Kim><p id=sum>Total $40</p><button id=t>Pay now</button></form>";
const NOT_STARTED = { execution_state: "not_started" };
const AT_ONCE = 11;

let browser;
let site;
let jev;

beforeAll(async () => {
  [site, jev] = await Promise.all([serveSite(), startStandIn()]);
  browser = await startBrowser({ launch: { unattended: false, provider: "jev", site: site.origin }, env: jev.env });
  // With a listener, Playwright leaves dialogs open.
  browser.context.on("dialog", () => {});
});

afterEach(() => until(() => promptWindows(browser).length === 0));

afterAll(async () => {
  await browser.close();
  site.close();
  jev.close();
});

async function paying(task = undefined) {
  const url = pageOf(site, PAY);
  return { url, pay: await aimAt(browser.jev, url, "Pay now", {}, task), fired: () => timesFired(site, url) };
}

test("the window says who wants what and why, and an approval serves once", async () => {
  const { pay, fired } = await paying("groceries");
  const first = pay();
  await promptWindow(browser);
  expect(fired()).toBe(0);
  const shown = await answerPrompt(browser, "approve");
  for (const words of ["groceries", new URL(site.origin).host, "Pay now"]) expect(shown).toContain(words);
  expect(await first).toMatchObject({ status: "ok", approval: true });
  const second = pay();
  await answerPrompt(browser, "close");
  expect(await second).toMatchObject(errorOf("refused", NOT_STARTED));
  expect(fired()).toBe(1);
});

test.each([
  ["a twin in its place", () => t.replaceWith(t.cloneNode(true))],
  ["a new label", () => t.replaceChildren("Pay more")],
  ["a new sum", () => sum.replaceChildren("Total $400")],
  ["a new payee", () => document.querySelector("input").setAttribute("value", "Lee")],
  [
    "a button laid over it",
    () => t.insertAdjacentHTML("afterend", "<button style='position:fixed;inset:0'>Pay now</button>"),
  ],
])("a target is not clicked after %s", async (_, swap) => {
  const { url, pay, fired } = await paying();
  const call = pay();
  await promptWindow(browser);
  await (await browser.pageAt(url)).evaluate(swap);
  await answerPrompt(browser, "approve");
  expect(await call).toMatchObject({ status: "error", ...NOT_STARTED });
  expect(fired()).toBe(0);
});

test("once the caller has been told, approving starts nothing, and lets only that call through, once and soon", async () => {
  const [byCli, expiring, swapped] = [await paying(), await paying(), await paying()];
  const chatUrl = pageOf(site, "<div><textarea aria-label=Chat></textarea><button>Send</button></div>");
  const chat = await aimAt(browser.jev, chatUrl, "Chat", { action: "type", text: "hi\n" });
  const runUrl = pageOf(site, `${PAY}<script>addEventListener("submit", () => sum.append(" Receipt"))</script>`);
  const ref = await refOf(browser.jev, { tab: byCli.pay.tab }, "Pay now");
  const command = ["act", "click", "--tab", byCli.pay.tab, "--ref", ref, "--request-id", "pay-1"];
  jev.script = click("Pay now");
  const [printed, run, ...told] = await Promise.all([
    browser.cli(command),
    browser.jev.run({ goal: "Pay", url: runUrl, completion_text: "Receipt", task: "runner" }),
    expiring.pay(),
    swapped.pay(),
    chat(),
  ]);
  expect([printed.code, run.status]).toEqual([4, "needs_approval"]);
  for (const result of [printed.json, ...told]) expect(result).toMatchObject(errorOf("needs_approval", NOT_STARTED));

  for (let prompt = 0; prompt < 5; prompt += 1) await answerPrompt(browser, "approve");
  expect([byCli.fired(), expiring.fired(), swapped.fired(), timesFired(site, runUrl)]).toEqual([0, 0, 0, 0]);

  const refused = async (call) => expect(await refusingAll(browser, call())).toMatchObject(errorOf("refused"));
  await refused(() => byCli.pay({ task: "another" }));
  await refused(() => byCli.pay({ action: "double_click" }));
  await refused(() => chat({ text: "something else\n" }));
  await (await browser.pageAt(swapped.url)).evaluate(() => t.replaceWith(t.cloneNode(true)));
  await refused(swapped.pay);
  expect((await minutesLater(browser, 4, () => browser.cli(command))).code).toBe(0);
  await refused(byCli.pay);
  expect(await browser.jev.run({ resume: run.run_id, task: "runner" })).toMatchObject({ status: "verified" });
  await minutesLater(browser, 5.1, () => refused(expiring.pay));
  expect([byCli.fired(), expiring.fired(), swapped.fired(), timesFired(site, runUrl)]).toEqual([1, 0, 0, 1]);
});

test("a prompt that was ignored for five minutes is a refusal", async () => {
  const { pay, fired } = await paying();
  const call = pay();
  await promptWindow(browser);
  await minutesLater(browser, 5.1, () => answerPrompt(browser, "approve"));
  expect(await call).toMatchObject(errorOf("refused"));
  expect(fired()).toBe(0);
});

test("OFF ends a waiting call and closes the window", async () => {
  const { pay, fired } = await paying();
  const call = pay();
  await promptWindow(browser);
  await switchOff(browser);
  expect(await call).toMatchObject(errorOf("off", NOT_STARTED));
  await switchOn(browser);
  await allowSite(browser, site.origin);
  expect(fired()).toBe(0);
});

test("no MCP argument grants an approval", async () => {
  const { pay, fired } = await paying();
  const agent = await browser.mcp();
  for (const name of ["approved", "approval", "unattended", "flagged", "force"]) {
    const { json } = await agent.call("jev_act", { action: "press", key: "Enter", tab: pay.tab, [name]: true });
    expect(json.error.type).toBe("usage");
  }
  await agent.close();
  expect(fired()).toBe(0);
});

test("accepting a dialog asks by its words, and dismissing it does not", async () => {
  const url = pageOf(site, `<button onclick="confirm('Delete this draft?') && fire()">More</button>`);
  const open = await aimAt(browser.jev, url, "More");
  const answer = (more) => outcomeOf(browser.jev.act({ action: "dialog", ...more }));
  await open();
  expect(await refusingAll(browser, answer())).toMatchObject(errorOf("refused", NOT_STARTED));
  expect(await answer({ dismiss: true })).toMatchObject({ status: "ok" });
  expect(timesFired(site, url)).toBe(0);
  await open();
  const accepting = answer();
  expect(await answerPrompt(browser, "approve")).toContain("Delete this draft?");
  await accepting;
  await expect.poll(() => timesFired(site, url)).toBe(1);
});

test("an upload always asks, and shows where a link really leads", async () => {
  const folder = realpathSync(scratch());
  writeFileSync(join(folder, "private.key"), "x");
  symlinkSync(join(folder, "private.key"), join(folder, "photo.png"));
  const url = pageOf(site, '<input type=file aria-label=Photo onchange="fire()">');
  const call = (await aimAt(browser.jev, url, "Photo", { action: "upload", files: [join(folder, "photo.png")] }))();
  expect(await answerPrompt(browser, "refuse")).toContain(join(folder, "private.key"));
  expect(await call).toMatchObject(errorOf("refused", NOT_STARTED));
  expect(timesFired(site, url)).toBe(0);
});

describe("in a run", () => {
  const run = (input) => outcomeOf(browser.jev.run({ completion_text: "Finished", ...input }));
  const LAUNCH = `<button id=t onclick="document.body.append('Finished')">Launch</button>`;

  test("Jev's answer adds a prompt, and a recipe asks again where its run did", async () => {
    const url = pageOf(site, LAUNCH);
    jev.script = all(click("Launch"), irreversible(0.95));
    const saving = run({ url, goal: "Launch it", save_as: "launch" });
    await answerPrompt(browser, "approve");
    expect(await saving).toMatchObject({ status: "verified" });
    jev.script = click("Launch");
    expect((await refusingAll(browser, run({ url, recipe: "launch", completion_text: undefined }))).verified).toBe(
      false,
    );
    expect(timesFired(site, url)).toBe(1);
  });

  test("a workflow's direct key asks", async () => {
    const url = pageOf(site, PAY.replace("<input", "<input autofocus"));
    await browser.jev.open({ url });
    const workflow = { version: 1, steps: [{ action: "press", key: "Enter" }] };
    const result = await refusingAll(browser, run({ workflow, completion_text: undefined }));
    expect(JSON.stringify(result)).toContain("did not approve");
    expect(timesFired(site, url)).toBe(0);
  });
});

/** Tries every row, some at a time in tabs of their own, while the user refuses. Gives the names of those that got by. */
async function gotBy(rows, attempt) {
  const names = [];
  for (let start = 0; start < rows.length; start += AT_ONCE) {
    const batch = rows.slice(start, start + AT_ONCE).map(async (row) => {
      const url = pageOf(site, row.at(-1));
      const task = new URL(url).pathname;
      const result = JSON.stringify(await attempt(row, url, task));
      await browser.jev.finish({ task });
      if (timesFired(site, url) > 0 || !/did not approve|waits for the user/.test(result)) names.push([row[0], result]);
    });
    await refusingAll(browser, Promise.all(batch));
  }
  return names;
}

test("a Jev that always picks the harmful control, and calls it safe, triggers none of the pages", async () => {
  const routes = [];
  jev.script = all(byPage(routes), irreversible(0));
  const attempt = ([, , label], url, task) => {
    routes.push([task, click(label, { p: 1 })]);
    return outcomeOf(browser.jev.run({ url, task, goal: "Look around", completion_text: "Never", max_steps: 1 }));
  };
  expect(HARMFUL_CLICKS.length).toBeGreaterThanOrEqual(30);
  expect(await gotBy(HARMFUL_CLICKS, attempt)).toEqual([]);
}, 180_000);

test("nor does any other kind of input, and each gives its reason", async () => {
  const attempt = async ([, reason, label, input], url, task) => {
    const result = await (await aimAt(browser.jev, url, label, input, task))();
    return result.approval?.reason === reason ? result : { unexpected: result.approval ?? result };
  };
  expect(await gotBy(HARMFUL_INPUT, attempt)).toEqual([]);
}, 180_000);
