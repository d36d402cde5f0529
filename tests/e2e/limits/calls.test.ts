import { beforeAll, expect, test } from "vitest";
import { failureOf } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { cappedBrowser, expectRefusal, list, MIB, record, sparseFile, words } from "./harness.ts";

// The limits on what an agent sends. Those of workflows and recipes are in tests/unit/run/formats.test.ts.

const { jev, site, browser, agent } = await cappedBrowser();
const refs = {};
beforeAll(async () => {
  const url = site.page(`<h1>Tea</h1><textarea aria-label="Note"></textarea><input type="file" aria-label="File">
    <ul>${list(5, (place) => `<li><a href="/${place}">Tea ${place}</a> $${place}`).join("")}</ul>`);
  await agent.call("jev_tabs", { op: "open", url });
  const { text } = await agent.call("jev_observe");
  for (const [, ref, label] of text.matchAll(/^(\S+) \w+ "(Note|File)"/gm)) refs[label] = ref;
});

const goal = "Choose tea";
const candidates = [{ id: "tea" }];
const yesNo = { type: "noul", instructions: "Is it tea?" };
const verify = (claims) => ({ intent: "verify", claims });
const names = (count) => list(count, (place) => `name ${place}`);
const nested = (depth) => list(depth - 1, Number).reduce((inner) => [inner], []);
const rule = (place) => ({ role: "link", name: `Tea ${place}`, action: "focus" });
const row = (place) => ({ ref: `e${place}`, role: "link", label: `Item ${place}` });

const act = (input) => ["jev_act", input];
const read = (input) => ["jev_read", input];
const ask = (...asks) => ["jev_ask_page", { asks }];
const run = (input) => ["jev_browser_run", { goal, ...input }];
const choose = (input) => ["jev_choose", { goal, candidates, ...input }];

// Each row has the limit, a size far above it, and the call of a given size.
test.each([
  ["an action's text", 200_000, 8_000_000, (n) => act({ action: "fill", ref: refs.Note, text: words(n) })],
  ["a wait", 120, 1e9, (n) => act({ action: "wait", text: "Tea", timeout_s: n })],
  ["a read", 4_000_000, 1e12, (n) => read({ max_chars: n })],
  ["a collection's records", 50_000, 1e12, (n) => read({ collect: true, timeout_s: 0.2, max_records: n })],
  ["a collection's pages", 5000, 1e12, (n) => read({ collect: true, max_records: 1, max_pages: n })],
  ["a collection's time", 3600, 1e12, (n) => read({ collect: true, max_records: 1, timeout_s: n })],
  ["asks", 20, 20_000, (n) => ask(...list(n, (place) => verify({ c: `It costs ${place}.` })))],
  ["claims", 50, 50_000, (n) => ask(verify(record(n, (place) => `It is tea ${place}.`)))],
  ["labels", 50, 50_000, (n) => ask({ intent: "classify", labels: names(n) })],
  ["levels", 10, 50_000, (n) => ask({ intent: "rate", question: "How hot?", levels: names(n) })],
  ["a claim", 1000, 8_000_000, (n) => ask(verify({ c: words(n) }))],
  ["action rules", 100, 50_000, (n) => run({ action_rules: list(n, rule) })],
  ["a run's time", 3600, 1e12, (n) => run({ total_timeout_s: n })],
  ["a run's steps", 500, 1e12, (n) => run({ max_steps: n })],
  ["values", 100, 50_000, (n) => run({ values: record(n, () => "tea") })],
  ["a value", 100_000, 8_000_000, (n) => run({ values: { note: words(n) } })],
  ["candidates", 2000, 50_000, (n) => choose({ candidates: list(n, (place) => ({ id: `c${place}` })) })],
  ["a description", 2000, 8_000_000, (n) => choose({ candidates: [{ id: "tea", description: words(n) }] })],
  ["a history's steps", 1000, 50_000, (n) => choose({ history: list(n, () => "click") })],
  ["a history's length", 1_000_000, 8_000_000, (n) => choose({ history: [words(n - '[""]'.length)] })],
  ["nesting", 32, 2000, (n) => choose({ history: nested(n) })],
  ["questions", 1000, 50_000, (n) => ["jev_system_one", { state: "Tea", questions: record(n, () => yesNo) }]],
  ["a supplied table", 50_000, 60_000, (n) => ["jev_decide", { goal, observation: { elements: list(n, row) } }]],
])("%s: served at %d, and refused just above and at %d", async (_, limit, far, call) => {
  for (const size of [limit + 1, far]) expectRefusal((await agent.call(...call(size))).json, limit);
  expect(jev.requests).toEqual([]);
  const served = await agent.call(...call(limit));
  expect(served.isError, served.text.slice(0, 500)).toBeUndefined();
});

test.each([
  ["values", (n) => run({ values: record(n, () => null) })],
  ["claims", (n) => ask(verify(record(n, () => 0)))],
  ["labels", (n) => ask({ intent: "classify", labels: list(n, () => "") })],
  ["tabs to keep", (n) => ["jev_tabs", { op: "finish", keep: list(n, () => null) }]],
])("%s that are all wrong are refused, below 60,000 entries and far above", async (_, call) => {
  expectRefusal((await agent.call(...call(60_000))).json, /is not valid/);
  expectRefusal((await agent.call(...call(300_000))).json, 60_000);
});

test("a message just under 32 MiB reaches the host, and a longer one is refused", async () => {
  const send = async (bytes) => (await agent.call("jev_observe", { query: "x".repeat(bytes) })).json;
  expectRefusal(await send(32 * MIB - 1000), /query.*500/);
  expectRefusal(await send(32 * MIB), /32 MiB|33554432/);
});

// Each of these digits is a token.
test.each([
  ["an observation", 16_000, (n) => choose({ observation: "7".repeat(n) })],
  ["a state", 28_000, (n) => ["jev_system_one", { state: "7".repeat(n), questions: { q: yesNo } }]],
])("the tokens of %s: served just below %d, and refused above", async (_, limit, call) => {
  for (const size of [limit + 1, 900_000]) expectRefusal((await agent.call(...call(size))).json, limit);
  expect(jev.requests).toEqual([]);
  expect((await agent.call(...call(limit * 0.95))).json.status).toBe("ok");
});

test("an upload: served at 10 MiB, and refused just above and at 64 GiB", async () => {
  const upload = (...sizes) =>
    agent.call("jev_act", { action: "upload", ref: refs.File, files: sizes.map((size) => sparseFile(size)) });
  for (const sizes of [[5 * MIB, 5 * MIB + 1], [64 * 1024 * MIB]])
    expectRefusal((await upload(...sizes)).json, "10 MiB");
  expect((await upload(10 * MIB)).text).toContain("confirmed");
});

test("only the latest 16 runs can be resumed", async () => {
  const resume = async (id) => JSON.parse((await agent.call("jev_browser_run", { resume: id })).text.split("\n")[0]);
  const ids = [];
  for (const _ of list(17, Number)) ids.push(/"run_id":"(.+?)"/.exec((await agent.call(...run())).text)[1]);
  expectRefusal(await resume(ids[0]), ids[0]);
  expect((await resume(ids[1])).run_id).toBe(ids[1]);
});

test("all the questions of a request: served just below 56,000 tokens, and refused above", async () => {
  const send = async (tokens) => {
    const questions = record(40, () => ({ ...yesNo, instructions: "7".repeat(tokens / 40) }));
    return (await agent.call("jev_system_one", { state: "Tea", questions })).json;
  };
  for (const tokens of [56_040, 900_000]) expectRefusal(await send(tokens), 56_000);
  expect(jev.requests).toEqual([]);
  expect((await send(53_000)).status).toBe("ok");
});

test("a path to upload: looked for at 4,096 characters, and refused just above and at 8,000,000", async () => {
  // The system's own limit is lower, so such a path gets as far as being looked for.
  const upload = async (length) =>
    (await agent.call(...act({ action: "upload", ref: refs.File, files: [`${scratch()}/`.padEnd(length, "x")] }))).json;
  for (const length of [4097, 8_000_000]) expectRefusal(await upload(length), 4096);
  expect((await upload(4096)).error.code).toBe("file_unreadable");
});

test("a URL: opened and navigated to at 8,000 characters, and refused just above and at 8,000,000", async () => {
  const task = "long";
  const urlOf = (length, mark) => `${site.page(`<h1>Long</h1>`)}?${mark}=`.padEnd(length, "x");
  for (const [mark, send] of [
    ["open", (url) => browser.jev.open({ url, task })],
    ["navigate", (url) => browser.jev.act({ action: "navigate", url, task })],
  ]) {
    for (const length of [8001, 8_000_000]) expectRefusal(await failureOf(send(urlOf(length, mark))), 8000);
    const url = urlOf(8000, mark);
    await send(url);
    expect((await browser.pageAt(url)).url()).toBe(url);
  }
  await browser.jev.finish({ task });
});

test("tabs to keep: served at 1,000, and refused just above and at 50,000 with none closed", async () => {
  const task = "keeping";
  const open = () => browser.jev.open({ url: site.page("<h1>Tea</h1>"), task });
  const [kept, other] = [await open(), await open()];
  const pages = await Promise.all([kept, other].map(({ url }) => browser.pageAt(url)));
  const closed = () => pages.map((page) => page.isClosed());
  const finish = (count) => browser.jev.finish({ keep: list(count, () => kept.tab), task });
  for (const count of [1001, 50_000]) expectRefusal(await failureOf(finish(count)), 1000);
  expect(closed()).toEqual([false, false]);
  await finish(1000);
  await expect.poll(closed).toEqual([false, true]);
});
