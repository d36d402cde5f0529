import { expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";

const { browser, jev, site, visit } = await actingBrowser();
const inWorker = async (script) => (await browser.worker()).evaluate(script);
const codeOf = async (call) => (await failureOf(call)).error.code;
const frontTab = () => inWorker("chrome.tabs.query({ active: true }).then(([tab]) => String(tab.id))");

async function usersTab(html, active = false) {
  const url = site.page(html);
  const tab = await inWorker(`chrome.tabs.create({ url: "${url}", active: ${active} }).then(({ id }) => String(id))`);
  const page = await browser.pageAt(url);
  await page.waitForLoadState();
  return { tab, page, url };
}

test("a task's tabs open behind the user's, in one named group, and come to the front on request", async () => {
  const front = await frontTab();
  const url = site.page("<title>One</title>");
  const [one, two] = await Promise.all([jev.open({ url, task: "trip" }), jev.open({ url, task: "trip" })]);
  expect(one).toEqual({ status: "ok", tab: expect.any(String), url, title: "One" });
  expect(await inWorker("chrome.tabGroups.query({})")).toMatchObject([{ title: "Jevtab: trip" }]);
  expect(await frontTab()).toBe(front);
  await jev.show({ tab: two.tab, task: "trip" });
  expect(await frontTab()).toBe(two.tab);
  expect((await jev.finish({ task: "trip" })).closed.toSorted()).toEqual([one.tab, two.tab].toSorted());
});

test("a call goes to its task's tab whichever is in front, and never to another task's", async () => {
  const [first, second] = [await browser.mcp(), await browser.mcp()];
  const { tab } = (await first.call("jev_tabs", { op: "open", url: site.page("First") })).json;
  expect((await second.call("jev_observe")).json.error.code).toBe("no_tab");
  await second.call("jev_tabs", { op: "open", url: site.page("Second") });
  await usersTab("The user's", true);
  expect((await first.call("jev_observe")).text).toContain("First");
  for (const [tool, input] of [
    ["jev_observe", {}],
    ["jev_act", { action: "reload" }],
    ["jev_tabs", { op: "claim" }],
    ["jev_tabs", { op: "close" }],
  ]) {
    expect((await second.call(tool, { ...input, tab })).json.error.code).toBe("tab_not_yours");
  }
  const shared = await visit("Shared");
  expect((await second.call("jev_tabs", { op: "close", tab: shared.tab })).json.closed).toEqual([shared.tab]);
  for (const agent of [first, second]) await agent.call("jev_tabs", { op: "finish" }).then(agent.close);
});

test("finish leaves what was kept, claimed, typed in, moved or unsaved", async () => {
  const claimed = await usersTab("Mine");
  expect(await codeOf(jev.close({ tab: claimed.tab }))).toBe("tab_not_yours");
  await jev.claim({ tab: claimed.tab });
  const field = `<input aria-label=Note><button onclick="onbeforeunload=()=>true">Edit</button>`;
  const [kept, typed, moved, unsaved, own] = [
    await visit(field),
    await visit(field),
    await visit(field),
    await visit(field),
    await visit(field),
  ];
  await typed.act("focus", "Note");
  await typed.page.keyboard.type("the user's words");
  await inWorker(`chrome.tabs.ungroup(${moved.tab})`);
  await unsaved.act("click", "Edit");
  await own.act("type", "Note", { text: "the agent's words" });
  expect(await codeOf(jev.finish({ keep: ["1"] }))).toBe("unknown_tab");
  expect(await jev.finish({ keep: [kept.tab] })).toMatchObject({
    closed: [own.tab],
    left_open: [
      { tab: claimed.tab, reason: "claimed" },
      { tab: kept.tab, reason: "kept" },
      { tab: typed.tab, reason: "typed_in" },
      { tab: moved.tab, reason: "moved" },
      { tab: unsaved.tab, reason: "unsaved" },
    ],
  });
  expect(await typed.page.inputValue("input")).toBe("the user's words");
});

test("a tab that the user opens from a task's page does not join the task", async () => {
  const { page, tab } = await visit(`<a href="${site.page("Other")}" target=_blank>Link</a>`);
  await Promise.all([browser.context.waitForEvent("page"), page.click("a")]);
  expect((await jev.tabs({ task: "default" })).tabs).toMatchObject([{ tab }]);
});

test("a CDP target id names a tab", async () => {
  const { page, tab } = await usersTab("Target");
  const { targetInfo } = await (await browser.context.newCDPSession(page)).send("Target.getTargetInfo");
  expect(await jev.observe({ tab: targetInfo.targetId })).toMatchObject({ tab, text: "Target" });
});

test("actions on one tab take turns, while another tab's go on", async () => {
  const [one, two] = [await visit("<input aria-label=Log>"), await visit("<button>Go</button>")];
  const ref = await one.ref("Log");
  const waiting = one.act("wait", undefined, { text: "Open", timeout_s: 60 });
  const typing = ["aaaa", "bbbb"].map((text) => one.act("type", undefined, { ref, text }));
  await two.act("click", "Go");
  expect(await one.page.inputValue("input")).toBe("");
  await one.page.evaluate("document.body.append('Open')");
  await Promise.all([waiting, ...typing]);
  expect(await one.page.inputValue("input")).toBe("aaaabbbb");
});

test("a closed or crashed tab, and a URL that gives no page, are clear errors", async () => {
  const closed = await visit("Closed");
  await closed.page.close();
  expect(await failureOf(jev.act({ action: "scroll" }))).toMatchObject({
    error: { code: "tab_closed" },
    execution_state: "not_started",
  });
  await closed.refused("unknown_tab", "scroll");
  const crashed = await visit("Crashed");
  (await browser.context.newCDPSession(crashed.page)).send("Page.crash").catch(() => {});
  await until(async () => (await codeOf(jev.observe({}))) === "tab_closed");
  await crashed.refused("tab_closed", "scroll");
  site.routes["/broken"] = (request) => request.socket.destroy();
  expect(await codeOf(jev.open({ url: site.url("/broken") }))).toBe("navigation_failed");
  expect(await codeOf(jev.open({ url: "file:///etc/passwd" }))).toBe("bad_url");
  expect((await jev.tabs({ task: "default" })).tabs).toMatchObject([{ tab: crashed.tab, current: true }]);
});
