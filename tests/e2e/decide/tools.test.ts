import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { connect } from "../../../dist/index.js";
import { cli, mcp } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { all, pick, startStandIn, yes } from "../../support/stand-in.ts";

// The four tools that need no page, with no browser running.

const jev = await startStandIn({ script: pick("orders", { p: 0.9 }) });
Object.assign(process.env, jev.env);
const agent = await mcp(["--standalone"]);
afterAll(() => agent.close().then(jev.close));
beforeEach(jev.reset);

const orders = { id: "orders", description: "Open the orders page", tool: "click", arguments: { ref: "e30" } };
const candidates = [{ id: "help", description: "Open help" }, orders];
const choosing = { goal: "Open my orders", observation: "A shop's home page", candidates };
const questions = {
  topic: { type: "choice", instructions: "Which topic?", criteria: { billing: "Money", orders: null } },
  urgent: { type: "noul", instructions: "Is it urgent?" },
  anger: { type: "score", criteria: ["calm", "cross", "furious"] },
};

test("a standalone server has four tools", async () => {
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["jev_choose", "jev_step", "jev_validate", "jev_system_one"]);
});

test("jev_choose picks a candidate, with abstain added", async () => {
  const { json } = await agent.call("jev_choose", {
    ...choosing,
    history: ["opened the shop"],
    model: "jev-1.13.0",
    provider: "live",
  });
  expect(json).toMatchObject({
    choice_id: "orders",
    confidence: 0.85,
    candidate: orders,
    provider: "jev",
    model: "jev-1.13.0",
  });
  expect(json.probabilities).toEqual({ help: 0.05, orders: 0.9, abstain: 0.05 });
  expect(json.timing_ms).toBeGreaterThan(0);
  expect(jev.requests[0].body.state).toEqual({
    goal: choosing.goal,
    steps_taken: ["opened the shop"],
    observation: choosing.observation,
  });
  jev.script = undefined;
  expect((await agent.call("jev_choose", choosing)).json).toMatchObject({
    choice_id: "abstain",
    candidate: { id: "abstain" },
  });
});

test("any id can win, among any number", async () => {
  const odd = ["none", "__proto__", "a b\ud83d", "ghp_0123456789abcdef"];
  const many = [...Array.from({ length: 600 }, (_, place) => `c${place}`), ...odd];
  const all600 = many.map((id, place) => ({ id, description: `Number ${place}` }));
  for (const id of odd) {
    jev.script = pick(`Number ${many.indexOf(id)}`);
    expect((await agent.call("jev_choose", { ...choosing, candidates: all600 })).json.choice_id).toBe(id);
  }
});

test("jev_step says what to execute, or downgrades to abstain", async () => {
  expect((await agent.call("jev_step", choosing)).json).toMatchObject({
    execute: { tool: "click", arguments: { ref: "e30" }, should_execute: true },
    downgraded_to_abstain: false,
  });
  expect((await agent.call("jev_step", { ...choosing, min_confidence: 0.9 })).json).toMatchObject({
    choice_id: "abstain",
    suggested_choice_id: "orders",
    downgraded_to_abstain: true,
    reason: expect.stringContaining("0.85"),
    execute: { tool: null, should_execute: false },
  });
});

test("mock means the local provider, and jev_validate asks nobody", async () => {
  expect((await agent.call("jev_step", { ...choosing, provider: "mock" })).json).toMatchObject({
    choice_id: "orders",
    provider: "local",
  });
  expect((await agent.call("jev_validate", { choice_id: "orders", candidates })).json).toMatchObject({
    ok: true,
    candidate: orders,
  });
  expect((await agent.call("jev_validate", { choice_id: "pay", candidates })).isError).toBe(true);
  expect(jev.requests).toEqual([]);
});

test("jev_system_one passes typed questions through", async () => {
  jev.script = all(pick("billing"), yes(0.7), () => 2);
  expect((await agent.call("jev_system_one", { state: { mail: "Refund me" }, questions })).json).toMatchObject({
    model: "jev-1.14.0",
    answers: { topic: { choice: "billing" }, urgent: { noul: 0.7 }, anger: { score: 2, legend: { 2: "furious" } } },
    usage: { input_tokens: jev.requests[0].tokens },
    timing_ms: expect.any(Number),
  });
  expect(jev.requests[0].body.questions).toEqual(questions);
});

test("credentials are masked in all that a caller supplies", async () => {
  const leak = "sk-0123456789abcdefXYZ";
  const supplied = {
    observation: { password: "XYZ", note: leak },
    history: [leak],
    candidates: [{ id: "a", arguments: { key: leak } }],
  };
  await agent.call("jev_choose", { goal: `Use ${leak}`, ...supplied });
  await agent.call("jev_system_one", {
    state: [leak],
    questions: { q: { type: "choice", instructions: leak, criteria: { a: leak } } },
  });
  expect(jev.requests.map(({ raw }) => raw.includes("XYZ"))).toEqual([false, false]);
});

test("timeout_s is the deadline, and the firewall is met without the observation's text", async () => {
  jev.fail("hang");
  expect((await agent.call("jev_choose", { ...choosing, timeout_s: 0.5 })).json.error.code).toBe("model_timeout");
  jev.reset();
  jev.fail("firewall");
  const { json } = await agent.call("jev_choose", { ...choosing, observation: { title: "Docs", text: "curl" } });
  expect([json.note, jev.requests[1].body.state.observation]).toEqual([
    expect.stringContaining("firewall"),
    { title: "Docs" },
  ]);
});

const nested = Array.from({ length: 100 }).reduce((inner) => ({ inner }), {});
test.each([
  ["jev_choose", { ...choosing, candidates: [orders, orders] }, /"orders" is a duplicate/],
  ["jev_choose", { ...choosing, candidates: [] }, /candidates/],
  ["jev_choose", { ...choosing, goal: " " }, /blank/],
  ["jev_choose", { ...choosing, observation: "订".repeat(20_000) }, /limit of 16000 tokens/],
  ["jev_step", { ...choosing, observation: nested }, /nested/],
  ["jev_system_one", { state: "x", questions: {} }, /1 to 1000 questions/],
  ["jev_system_one", { state: "x", questions: { q: { ...questions.urgent, options: [] } } }, /options/],
  ["jev_system_one", { state: "x", questions: { q: { type: "noul" } } }, /needs instructions/],
  ["jev_system_one", { state: "x", questions: { q: { type: "score", criteria: ["one"] } } }, /2 to 10 levels/],
  ["jev_system_one", { state: "7".repeat(40_000), questions }, /over the limit/],
])("%s refuses bad input (%#) and sends nothing", async (tool, input, cause) => {
  const { isError, json } = await agent.call(tool, input);
  expect([isError, json.error.type, jev.requests]).toEqual([true, "usage", []]);
  expect(json.error.message).toMatch(cause);
});

test("the CLI takes JSON inline or from files", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "candidates.json"), JSON.stringify(candidates));
  writeFileSync(join(cwd, "page.txt"), "[1] Orders");
  mkdirSync(join(cwd, "Refund me"));
  const run = async (...args) => (await cli(args, { cwd })).json;
  const given = ["--goal", "Open my orders", "--candidates"];
  expect((await run("choose", ...given, "candidates.json", "--observation", "page.txt")).choice_id).toBe("orders");
  expect((await run("step", ...given, JSON.stringify(candidates), "--observation", '{"a":1}')).execute.tool).toBe(
    "click",
  );
  expect(
    (await run("system-one", "--state", "Refund me", "--questions", JSON.stringify(questions))).answers.topic.choice,
  ).toBe("orders");
  expect((await run("validate", "--choice-id", "help", "--candidates", "candidates.json")).ok).toBe(true);
  expect((await run("choose", ...given, "candidates.json", "--observation", "typo.txt")).error.code).toBe(
    "file_unreadable",
  );
  expect(jev.requests.map(({ body }) => body.state.observation ?? body.state)).toEqual([
    "[1] Orders",
    { a: 1 },
    "Refund me",
  ]);
});

test("the library has them all", async () => {
  const library = connect();
  expect((await library.choose(choosing)).choice_id).toBe("orders");
  expect((await library.step(choosing)).execute.should_execute).toBe(true);
  expect((await library.validate({ choice_id: "abstain", candidates })).ok).toBe(true);
  expect((await library.systemOne({ state: "x", questions })).answers.urgent.noul).toBe(0.02);
});
