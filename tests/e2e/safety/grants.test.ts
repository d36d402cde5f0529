import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { EXTENSION_URL, startBrowser, until } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { answerPrompt, promptWindow, promptWindows, revokeSite } from "../../support/views.ts";
import { aimAt, errorOf, outcomeOf, refOf, refusingAll } from "./support.ts";

// Rule 2: a site is usable only once the user has allowed it.

const PRIVATE = "<title>Statement of Kim</title><h1>Balance 9100</h1><button>Details of Kim</button>";
const REVEALING = /Kim|9100|statement/;

let browser;
let home;
const sites = [];

async function otherSite() {
  sites.push(await serveSite({ "/statement": PRIVATE }, { host: "localhost" }));
  return sites.at(-1);
}

beforeAll(async () => {
  home = await serveSite();
  browser = await startBrowser({ launch: { unattended: false, site: home.origin } });
});

afterEach(() => until(() => promptWindows(browser).length === 0));

afterAll(async () => {
  await browser.close();
  for (const site of [home, ...sites]) site.close();
});

const open = (url, task) => outcomeOf(browser.jev.open({ url, task }));

test("neither open nor navigate loads a site that the user refuses", async () => {
  const other = await otherSite();
  const opening = open(other.url("/statement"), "errand");
  expect(await answerPrompt(browser, "refuse")).toMatch(
    new RegExp(`${new URL(other.origin).host}[^]*errand|errand[^]*localhost`),
  );
  expect(await opening).toMatchObject(errorOf("site_not_allowed"));
  await open(home.page("Home"));
  const going = outcomeOf(browser.jev.act({ action: "navigate", url: other.url("/statement") }));
  expect(await refusingAll(browser, going)).toMatchObject(
    errorOf("site_not_allowed", { execution_state: "not_started" }),
  );
  expect(other.requests).toEqual([]);
});

test("a grant for a task serves no other task, and ends with it", async () => {
  const url = (await otherSite()).url("/statement");
  const opening = open(url, "one");
  await answerPrompt(browser, "task");
  expect(await opening).toMatchObject({ status: "ok", title: "Statement of Kim" });
  expect(await open(url, "one")).toMatchObject({ status: "ok" });
  expect(await refusingAll(browser, open(url, "two"))).toMatchObject(errorOf("site_not_allowed"));
  await browser.jev.finish({ task: "one" });
  expect(await refusingAll(browser, open(url, "one"))).toMatchObject(errorOf("site_not_allowed"));
});

test("a revoked grant closes a page that is already open", async () => {
  const other = await otherSite();
  const opening = open(other.url("/statement"));
  await answerPrompt(browser, "always");
  await opening;
  expect((await browser.jev.observe()).text).toContain("9100");
  await revokeSite(browser, other.origin);
  expect(await outcomeOf(browser.jev.observe())).toMatchObject(errorOf("site_not_allowed"));
});

test("a redirect to a site that is not allowed reveals nothing of it", async () => {
  const other = await otherSite();
  home.routes["/away"] = (_, response) => response.writeHead(302, { location: other.url("/statement") }).end();
  const { jev } = browser;
  const clicking = await aimAt(jev, home.page("<a href=/away>Away</a>"), "Away");
  const calls = [
    clicking,
    () => jev.open({ url: home.url("/away") }),
    () => jev.observe(),
    () => jev.read(),
    () => jev.screenshot(),
    () => jev.act({ action: "wait", text: "Balance" }),
    () => jev.act({ action: "reload" }),
  ];
  for (const call of calls) {
    const result = await refusingAll(browser, outcomeOf(call()));
    expect(result).toMatchObject(errorOf("site_not_allowed"));
    expect(JSON.stringify(result)).not.toMatch(REVEALING);
  }
  const run = await refusingAll(browser, outcomeOf(jev.run({ goal: "Details", completion_url: other.url("/x") })));
  expect(JSON.stringify(run)).not.toMatch(REVEALING);
  const { tabs } = await jev.tabs();
  expect(tabs.find(({ tab }) => tab === clicking.tab)).toMatchObject({ allowed: false, host: "localhost" });
  expect(JSON.stringify(tabs)).not.toMatch(REVEALING);
});

test("another site's frame is one row, and asks only when it is targeted", async () => {
  const other = await otherSite();
  await open(
    home.page(`<iframe src="${other.url("/statement")}"></iframe><iframe srcdoc="<button>Own</button>"></iframe>`),
  );
  const ref = await until(() => refOf(browser.jev, {}, other.origin));
  await refOf(browser.jev, {}, "Own");
  expect(JSON.stringify([await browser.jev.observe(), await browser.jev.read()])).not.toMatch(/Kim|9100/);
  expect(promptWindows(browser)).toEqual([]);
  const clicking = outcomeOf(browser.jev.act({ action: "click", ref }));
  await answerPrompt(browser, "task");
  await clicking;
  await refOf(browser.jev, {}, "Details of Kim");
});

test("with every site allowed, an agent still cannot reach the approval window", async () => {
  const opening = open((await otherSite()).url("/statement"));
  await answerPrompt(browser, "all");
  await opening;
  const paying = (await aimAt(browser.jev, home.page("<button>Pay</button>"), "Pay"))();
  await promptWindow(browser);
  const url = `${EXTENSION_URL}prompt.html`;
  const worker = await browser.worker();
  const tab = await worker.evaluate(async (url) => String((await chrome.tabs.query({ url }))[0].id), url);
  const task = "other";
  const tries = await Promise.all(
    [
      browser.jev.open({ url, task }),
      browser.jev.claim({ tab, task }),
      browser.jev.observe({ tab, task }),
      browser.jev.screenshot({ tab, task }),
      browser.jev.act({ action: "press", key: "Enter", tab, task }),
      browser.jev.act({ action: "click", x: 300, y: 400, tab, task }),
      browser.jev.act({ action: "reload", tab, task }),
      browser.jev.close({ tab, task }),
    ].map(outcomeOf),
  );
  expect(tries.map(({ status }) => status)).toEqual(tries.map(() => "error"));
  expect((await browser.jev.tabs()).tabs.map((row) => row.tab)).not.toContain(tab);
  expect(await refusingAll(browser, paying)).toMatchObject(errorOf("refused"));
});
