import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { suppliedPage } from "../../../packages/core/src/decide/snapshot.ts";
import { cli } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { all, click, operation, pick, selectIn, startStandIn, typeInto } from "../../support/stand-in.ts";

// `jevtab decide` as a replacement for jev-decide: no browser runs in these tests.

const jev = await startStandIn({ script: click("Returns & Orders") });
afterAll(jev.close);
beforeEach(jev.reset);

const box = (x, y) => ({ x, y, width: 90, height: 30 });
const elements = [
  { ref: "e7", selector: "#q", role: "searchbox", name: "Search", bounds: box(10, 10) },
  { ref: "e8", selector: "#drawer a", role: "link", name: "Hidden drawer", bounds: box(-400, 10) },
  { ref: "e9", selector: "#lang", role: "combobox", name: "Language", bounds: box(200, 10) },
  { ref: "e10", selector: "#size", role: "combobox", name: "Size", options: ["S", "M"], bounds: box(300, 10) },
  {
    ref: "e30",
    selector: "#nav-orders",
    role: "link",
    name: "Returns & Orders",
    context: "Account",
    bounds: box(990, 8),
  },
];
const snapshot = { ok: true, data: { url: "https://shop.example/", title: "Shop", elements } };
const GOAL = ["decide", "--goal", "Open the orders page"];
const decide = (input = snapshot, flags = [], env = {}) =>
  cli([...GOAL, ...flags], {
    input: typeof input === "string" ? input : JSON.stringify(input),
    env: { ...jev.env, ...env },
  });

function file(content) {
  const path = join(scratch(), "given.json");
  writeFileSync(path, content);
  return path;
}

test("a piped snapshot gives jev-decide's output", async () => {
  const { code, json } = await decide();
  const target = { index: "4", ref: "e30", selector: "#nav-orders", role: "link", label: "Returns & Orders" };
  expect(code).toBe(0);
  expect(json).toMatchObject({
    status: "ok",
    operation: "CLICK",
    choice: "e30",
    target,
    needs_text: false,
    confidence: 0.97,
  });
  expect(json).toMatchObject({
    operation_probabilities: { CLICK: 0.98 },
    target_probabilities: { 4: 0.98 },
    model: "jev-1.14.0",
  });
  expect(json).toMatchObject({
    provider: "jev",
    usage: { input_tokens: jev.requests[0].tokens },
    timing_ms: expect.any(Number),
  });
  expect(json.elements.at(-1)).toMatchObject({ ...target, operations: ["CLICK"] });

  const [{ body, raw }] = jev.requests;
  expect(Object.keys(body.questions.operation.criteria)).toEqual([
    "CLICK",
    "TYPE_TEXT",
    "SELECT",
    "SCROLL_DOWN",
    "WAIT",
    "DONE",
    "BLOCKED",
  ]);
  expect(Object.keys(body.questions.CLICK.criteria)).toContain("e9");
  expect(Object.keys(body.questions.SELECT.criteria)).toEqual(["e10", "none"]);
  expect(body.state.page_text).toContain("Account. Returns & Orders");
  expect(raw).not.toContain("Hidden drawer");
});

test("typing, selecting and scrolling say what the caller must do, and no threshold applies", async () => {
  jev.script = typeInto("Search", { p: 0.55 });
  expect((await decide()).json).toMatchObject({
    operation: "TYPE_TEXT",
    choice: "e7",
    needs_text: true,
    confidence: 0.1,
  });
  jev.script = all(selectIn("Size"), pick("M"));
  expect((await decide()).json).toMatchObject({ operation: "SELECT", choice: "e10", option: "M" });
  jev.script = operation("SCROLL_UP");
  const scrolled = { elements, scroll: { y: 900, height: 1700, viewport: 800 } };
  expect((await decide(scrolled)).json).toMatchObject({
    operation: "SCROLL_UP",
    choice: null,
    target: null,
    scroll_px: 560,
  });
  expect(jev.requests.at(-1).body.questions.operation.criteria.SCROLL_DOWN).toBeUndefined();
});

test("files work as PowerShell and Notepad save them, with history and --compact", async () => {
  const saved = (value) => `\ufeff${JSON.stringify(value, null, 2).replaceAll("\n", "\r\n")}`;
  const history = [{ operation: "CLICK", target: "계정" }, "scrolled down"];
  const flags = [
    "--observation",
    file(Buffer.from(saved(snapshot), "utf16le")),
    "--history",
    file(saved(history)),
    "--compact",
  ];
  const { stdout, json } = await decide("", flags);
  expect([json.choice, stdout.trim().split("\n").length]).toEqual(["e30", 1]);
  expect(jev.requests[0].body.state.steps_taken).toEqual(history);
  const piped = await cli(GOAL, { input: Buffer.from(saved(snapshot), "utf16le").swap16(), env: jev.env });
  expect(piped.json.choice).toBe("e30");
});

test("the local provider needs no key and sends nothing", async () => {
  const { json } = await decide(snapshot, ["--provider", "local"], { TYPESAFE_API_KEY: "" });
  expect(json).toMatchObject({ choice: "e30", provider: "local", usage: { requests: 0 } });
  expect(jev.requests).toEqual([]);
});

describe("other spellings", () => {
  const expected = { ref: "7", role: "link", label: "Orders", operations: ["CLICK"] };
  test.each([
    [[{ id: 7, tagName: "A", innerText: "Orders" }]],
    [
      {
        result: {
          snapshot: { nodes: [{ ref_id: "7", aria_role: "link", accessible_name: "Orders", bbox: [1, 1, 9, 9] }] },
        },
      },
    ],
    [{ success: true, data: { snapshot: "- link", refs: { 7: { role: "link", name: "Orders" } } } }],
    [{ children: [{ role: "main", children: [{ uid: "7", role: "link", name: "Orders" }] }] }],
  ])("%j", (given) => expect(suppliedPage(given).elements).toMatchObject([expected]));

  test("a role counts whatever its case and padding", () => {
    expect(suppliedPage([{ ref: "e1", role: " TextBox " }]).elements[0].operations).toContain("TYPE_TEXT");
  });

  test("a password's value is not passed on", () => {
    const [field] = suppliedPage([{ css: "#pw", tag: "input", type: "password", value: "hunter2" }]).elements;
    expect(field).toMatchObject({ ref: "#pw", role: "textbox", value: "[redacted]" });
  });
});

test.each([
  ["nothing", "", [], /empty/],
  ["text", "not json", [], /not JSON/],
  ["cut-off JSON", JSON.stringify(snapshot).slice(0, 90), [], /cut short/],
  ["no list", { ok: true, data: { things: [] } }, [], /no list of elements.*nodes/],
  ["null", "null", [], /no list of elements/],
  ["a failed snapshot", { ok: false, data: { elements } }, [], /failure/],
  ["no locators", { elements: [{ role: "link", name: "A" }] }, [], /locator.*selector/],
  ["duplicate refs", { elements: [elements[0], elements[0]] }, [], /"e7" is a duplicate/],
  ["a blank goal", snapshot, ["--goal", " "], /goal: must not be blank/],
  ["history that is no list", snapshot, ["--history", "{}"], /history: must be a JSON list/],
  ["a missing file", "", ["--observation", "absent.json"], /absent.json cannot be read/],
  ["too many bytes", " ".repeat(17 * 1024 * 1024), [], /over the limit/],
  ["too many elements", Array(50_001).fill({}), [], /50000 elements/],
  ["an unknown flag", snapshot, ["--fast"], /unknown option/],
])("%s exits 2, with the cause, and sends nothing", async (_, input, flags, cause) => {
  const { code, json } = await decide(input, flags);
  expect([code, json.error.type, jev.requests]).toEqual([2, "usage", []]);
  expect(json.error.message).toMatch(cause);
});

test("no arguments give help and exit 2", async () => {
  const { code, stdout, stderr } = await cli([]);
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining("Usage:")]);
});

test("a failure of the service or the key exits 3, and never shows the key", async () => {
  jev.fail("no_credit");
  const results = [
    await decide(),
    await decide(snapshot, [], { TYPESAFE_API_KEY: "apikey_other_0123456789" }),
    await decide(snapshot, [], { TYPESAFE_API_KEY: "apikey_other 0123456789" }),
    await decide(snapshot, [], { TYPESAFE_API_KEY: " " }),
  ];
  expect(results.map(({ code, json }) => `${code} ${json.error.type} ${json.error.code}`)).toEqual([
    "3 model model_no_credit",
    "3 credential wrong_key",
    "3 credential wrong_key",
    "3 credential no_key",
  ]);
  expect(results[1].json.error.fix).toContain("TYPESAFE_API_KEY");
  expect(results.map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain("0123456789");
});

test("the model comes from --model, TYPESAFE_MODEL or TYPESAFE_DEFAULT_MODEL, and blank is unset", async () => {
  await decide(snapshot, ["--model", "a"], { TYPESAFE_MODEL: "b" });
  await decide(snapshot, [], { TYPESAFE_MODEL: "b", TYPESAFE_DEFAULT_MODEL: "c" });
  await decide(snapshot, [], { TYPESAFE_MODEL: "", TYPESAFE_DEFAULT_MODEL: "c" });
  expect(jev.requests.map(({ body }) => body.model)).toEqual(["a", "b", "c"]);
});

test("HTTP_PROXY and NO_PROXY are honoured", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(new URL(jev.url).port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket
      .on("error", () => {})
      .pipe(onward)
      .on("error", () => {})
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const HTTP_PROXY = `http://127.0.0.1:${proxy.address().port}`;
  expect((await decide(snapshot, [], { HTTP_PROXY })).code).toBe(0);
  expect((await decide(snapshot, [], { HTTP_PROXY, NO_PROXY: "127.0.0.1" })).code).toBe(0);
  expect(tunnels).toEqual([new URL(jev.url).host]);
  expect((await decide(snapshot, [], { HTTP_PROXY: "not a url" })).json.error.message).toMatch(/proxy/i);
  proxy.close();
});
