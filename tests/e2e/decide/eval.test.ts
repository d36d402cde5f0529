import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import shipped from "../../../native-host/src/eval/suite.json" with { type: "json" };
import { startBrowser } from "../../support/browser.ts";
import { cli } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";
import { byPage, click, startStandIn } from "../../support/stand-in.ts";
import { pageOf } from "../../unit/decide/tables.ts";

const jev = await startStandIn();
afterAll(jev.close);
beforeEach(jev.reset);

const evaluate = (...args) => cli(["eval", ...args], { env: jev.env });
const observation = pageOf([
  ["link", "Help"],
  ["link", "Orders"],
  ["link", "Careers", { in_view: false }],
]);

function suiteWith(...cases) {
  const path = join(scratch(), "suite.json");
  writeFileSync(
    path,
    JSON.stringify({ version: 1, cases: cases.map(([goal, ...targets]) => ({ goal, observation, targets })) }),
  );
  return path;
}

test("the figures follow from the answers, and the cost is stated first", async () => {
  jev.script = byPage([
    ["goal-right", click("Orders")],
    ["goal-wrong", click("Help", { p: 0.8 })],
    ["goal-far", click("Careers")],
  ]);
  const suite = suiteWith(
    ["goal-right", "e2"],
    ["goal-wrong", "e2"],
    ["goal-far", "e3"],
    ["goal-shy", "e1"],
    ["goal-none"],
  );
  const { json, stderr } = await evaluate("--suite", suite);
  expect(json).toMatchObject({
    offered: { count: 3, of: 4 },
    top1: { count: 3, of: 5, rate: 0.6 },
    abstained: { count: 1 },
  });
  expect(json.by_threshold.map(({ wrong_but_confident }) => wrong_but_confident.count)).toEqual([1, 1, 1, 0, 0]);
  expect(json.usage).toMatchObject({
    requests: 6,
    input_tokens: jev.requests.reduce((sum, { tokens }) => sum + tokens, 0),
  });
  expect(json.estimate.cost_usd).toBeGreaterThanOrEqual(json.usage.cost_usd);
  expect([json.model, stderr]).toEqual(["jev-1.14.0", expect.stringContaining("Estimated cost of 5 cases")]);
});

test("an estimate, too high a cost and a bad suite send nothing", async () => {
  expect((await evaluate("--estimate")).json.estimate.requests).toBeGreaterThan(100);
  expect((await evaluate("--max-cost", "0.0001")).json.error.fix).toContain("--max-cost");
  expect((await evaluate(suiteWith(["a", "e1"], ["b", "e9"]))).json.error.message).toMatch(/cases\[1\].*e9/);
  expect(jev.requests).toEqual([]);
});

test("a failure on the way keeps the figures so far", async () => {
  jev.delay = () => jev.fail("no_credit");
  const { code, json } = await evaluate(suiteWith(["a"], ["b"]));
  expect([code, json.error.code, json.partial.top1.of]).toEqual([3, "model_no_credit", 1]);
});

test("the shipped suite is model-labelled and varied, and the docs give local's figures on its untuned third", async () => {
  expect(shipped.cases.length).toBeGreaterThanOrEqual(100);
  const { json } = await evaluate("--provider", "local", "--split", "untuned");
  expect(json).toMatchObject({ labels: "model-labelled", cases: Math.floor(shipped.cases.length / 3) });
  expect(Object.keys(json.by_kind)).toEqual(expect.arrayContaining(["paraphrase", "twin", "off-screen", "no answer"]));
  const docs = readFileSync(new URL("../../../docs/deciding.md", import.meta.url), "utf8");
  for (const [name, { count, of }] of [
    ["Right target offered", json.offered],
    ["Top-1 accuracy", json.top1],
    ["Wrong", json.wrong],
  ])
    expect(docs).toContain(`| ${name} | ${count} of ${of}`);
});

test("a case is added from a live tab with one command", async () => {
  const site = await serveSite({ "/": '<a href="/a?token=abc123">About</a> <a href="/b">Blog</a>' });
  const browser = await startBrowser();
  const suite = join(scratch(), "mine.json");
  const add = (...args) => browser.cli(["eval", "add", "--suite", suite, "--goal", ...args]);
  try {
    await browser.jev.open({ url: site.url() });
    const [about] = (await browser.jev.observe()).elements;
    expect((await add("Open About", "--target", about.ref)).json.targets).toEqual(['link "About"']);
    expect((await add("Open Jobs", "--none")).json.cases).toBe(2);
    expect((await add("Open Jobs", "--target", "e999")).code).toBe(2);
  } finally {
    await browser.close().finally(site.close);
  }
  expect(readFileSync(suite, "utf8")).not.toContain("abc123");
  expect((await evaluate(suite, "--provider", "local")).json.top1).toMatchObject({ count: 2, of: 2 });
});
