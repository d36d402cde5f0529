import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { ownModel } from "../../../native-host/src/jev/model.ts";
import { AnswerCache } from "../../../packages/core/src/judge/cache.ts";
import { Judge } from "../../../packages/core/src/judge/judge.ts";
import { all, pick, startStandIn, yes } from "../../support/stand-in.ts";

let jev;
beforeAll(async () => {
  jev = await startStandIn();
  Object.assign(process.env, jev.env);
});
beforeEach(() => jev.reset());
afterAll(() => jev.close());

const judgeWith = (options = {}) =>
  new Judge({ client: ownModel().jev, maxCalls: 10, signal: new AbortController().signal, ...options });
const textOf = (...texts) => ({
  state: {},
  into: "content",
  passages: texts.map((text, n) => ({ id: `s${n}`, text })),
});
const verdictsOf = ({ answers }) => answers.map(({ verdict }) => verdict);

const SHORT = textOf("Tea is sold here.", "Refunds take ten days.");
const LONG = textOf(
  ...Array.from({ length: 600 }, (_, n) => `${"Plain filler words. ".repeat(20)}${n === 550 ? "Zebras graze." : ""}`),
);
const VERIFY = { intent: "verify", claims: { c: "Zebras graze" } };
const LOCATE = { intent: "locate", goal: "how many days refunds take" };
const EACH = [
  VERIFY,
  { intent: "classify", labels: ["1", "2"] },
  { intent: "rate", question: "Clear?", levels: ["no", "partly", "yes"] },
  LOCATE,
];

test("asks every intent in both orders, in one request", async () => {
  const level = ({ type, criteria }) => (type === "score" ? criteria.indexOf("yes") : undefined);
  jev.script = all(pick("holds"), pick(/^2$/), pick(/Refunds/), level, yes(0.9));
  const judgment = await judgeWith().judge(SHORT, EACH);
  expect(verdictsOf(judgment)).toEqual(["holds", "2", "yes", "found"]);
  expect(Object.keys(judgment.answers[1].probabilities)).toEqual(["1", "2", "other"]);
  expect(judgment.answers[2].score).toBeGreaterThan(1.5);
  expect(judgment.answers[3].passage.id).toBe("s1");
  expect(jev.requests).toHaveLength(1);
  const { questions } = jev.requests[0].body;
  const order = ({ criteria }) => (Array.isArray(criteria) ? criteria : Object.keys(criteria));
  for (const n of EACH.keys()) expect(order(questions[`q${n}_1`])).toEqual(order(questions[`q${n}_0`]).toReversed());
});

test("a model that takes the first option is unsure of everything", async () => {
  jev.script = ({ type, options }) => (type === "choice" ? options[0][0] : 0);
  const judgment = await judgeWith().judge(SHORT, EACH);
  expect(verdictsOf(judgment)).toEqual(Array(4).fill("unsure"));
  expect(judgment.answers.filter(({ probability }) => probability !== undefined)).toEqual([]);
});

test.each([
  ["holds", 0.1, "unsure"],
  ["contradicted", 0.9, "unsure"],
  ["contradicted", 0.1, "contradicted"],
])("%s, with the exact statement at %f, is %s", async (choice, exact, verdict) => {
  jev.script = all(pick(choice), yes(exact));
  expect(verdictsOf(await judgeWith().judge(SHORT, [VERIFY]))).toEqual([verdict]);
});

test("a long text is cut to what is relevant, and read on while a claim is open", async () => {
  jev.script = pick("not_addressed");
  const { answers, seen } = await judgeWith().judge(LONG, [VERIFY]);
  const sent = jev.requests.map(({ body }) => body.state.content);
  expect(sent.map((content) => content.includes("Zebras"))).toEqual([true, false, false]);
  expect(answers[0]).toMatchObject({ verdict: "not_addressed", partial: true });
  expect(seen).toMatchObject({ passages: new Set(sent.join().match(/\[p\d+\]/g)).size, total_passages: 600 });
});

test("a search that the budget cut short is not cached", async () => {
  const cache = new AnswerCache(String);
  jev.script = pick("not_addressed");
  await judgeWith({ cache, maxCalls: 1 }).judge(LONG, [VERIFY]);
  const again = judgeWith({ cache });
  await again.judge(LONG, [VERIFY]);
  expect(again.spent).toMatchObject({ calls: 3, cached: 0 });
});

test("the cache serves a question under another id, but not another model's", async () => {
  const cache = new AnswerCache(String);
  jev.script = pick("contradicted");
  await judgeWith({ cache }).judge(SHORT, [VERIFY]);
  const renamed = [{ intent: "verify", claims: { other: VERIFY.claims.c } }];
  expect((await judgeWith({ cache }).judge(SHORT, renamed)).answers).toMatchObject([{ id: "other", cached: true }]);
  await judgeWith({ cache, model: "next" }).judge(SHORT, renamed);
  expect(jev.requests).toHaveLength(2);
});

test("the cache drops its oldest entries", () => {
  const cache = new AnswerCache(String);
  for (let n = 0; n < 30; n++) cache.set(String(n), { text: "x".repeat(100_000) });
  expect([cache.get("0"), cache.get("29") !== undefined]).toEqual([undefined, true]);
});

test("halves a window that Jev finds too large", async () => {
  jev.script = pick("contradicted");
  jev.fail("too_many_tokens");
  expect(verdictsOf(await judgeWith().judge(LONG, [VERIFY]))).toEqual(["contradicted"]);
  expect(jev.requests[1].bytes).toBeLessThan(jev.requests[0].bytes * 0.6);
});

test("sends a structured state whole, or not at all", async () => {
  const state = { files: { "a.ts": "let a" }, output: { exit_code: 1 } };
  jev.script = pick("contradicted");
  expect(verdictsOf(await judgeWith().judge({ state }, [VERIFY, LOCATE]))).toEqual(["contradicted", "unjudged"]);
  expect(verdictsOf(await judgeWith().judge({ state: { big: "1".repeat(40_000) } }, [VERIFY]))).toEqual(["unjudged"]);
  expect(jev.requests.map(({ body }) => body.state)).toEqual([state]);
});

test("asks nothing more once Jev is down, but goes on after the firewall refuses one text", async () => {
  for (const [fault, second] of [
    ["no_credit", "unjudged"],
    ["firewall", "contradicted"],
  ]) {
    const judge = judgeWith();
    jev.script = pick("contradicted");
    jev.fail(fault);
    expect(verdictsOf(await judge.judge(SHORT, [VERIFY]))).toEqual(["unjudged"]);
    expect(verdictsOf(await judge.judge(textOf("Jam"), [VERIFY]))).toEqual([second]);
    expect(judge.failure.code).toBe(`model_${fault}`);
  }
});

test("the caller's own questions share the budget and the cache", async () => {
  const judge = judgeWith({ cache: new AnswerCache(String), maxCalls: 1 });
  const questions = { q: { type: "noul", instructions: "Tea?" } };
  jev.script = yes(0.8);
  expect([
    await judge.ask("a", questions),
    await judge.ask("a", questions),
    await judge.ask("b", questions),
  ]).toMatchObject([{ q: { noul: 0.8 } }, { q: { noul: 0.8 } }, undefined]);
  expect(judge.spent).toMatchObject({ calls: 1, cached: 1, usage: { requests: 1 } });
});

test("the local provider locates by words, and judges nothing else", async () => {
  const judgment = await judgeWith({ client: undefined }).judge(SHORT, [
    ...EACH,
    { intent: "locate", goal: "tea from distant green mountains" },
  ]);
  expect(verdictsOf(judgment)).toEqual(["unjudged", "unjudged", "unjudged", "found", "unjudged"]);
  expect(JSON.stringify(judgment)).not.toContain('"probabilit');
  expect(jev.requests).toHaveLength(0);
});
