import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { ownModel } from "../../../native-host/src/jev/model.ts";
import { localDecider } from "../../../packages/core/src/decide/local/decider.ts";
import { suppliedPage } from "../../../packages/core/src/decide/snapshot.ts";
import { ALIASES } from "../../../packages/core/src/decide/supplied/aliases.ts";
import { decisionOutput, suppliedSituation } from "../../../packages/core/src/decide/tools.ts";
import { decideMethods } from "../../../packages/core/src/protocol/methods/decide.ts";
import { MAX_ITEMS } from "../../../packages/core/src/table/limits.ts";
import { random, startStandIn } from "../../support/stand-in.ts";

const jev = await startStandIn();
Object.assign(process.env, jev.env);
afterAll(jev.close);

const WORDS = [
  "link",
  "textbox",
  "combobox",
  "input",
  "password",
  "Go",
  "CLICK",
  "SELECT",
  "TYPE_TEXT",
  "1",
  "2",
  "01",
];
const AWKWARD = [
  "",
  " ",
  "none",
  "abstain",
  "#1",
  "__proto__",
  "constructor",
  "toString",
  "\ud83d",
  "x".repeat(40_000),
];
const name = fc.constantFrom(...Object.values(ALIASES).flat(), "__proto__", "toString");
const text = fc.oneof(fc.constantFrom(...WORDS, ...AWKWARD), fc.string({ unit: "binary" }));
const scalar = fc.oneof(text, fc.boolean(), fc.integer(), fc.constantFrom(null, 0, -1, 0.5, 1e308));
const value = fc.letrec((tie) => ({
  any: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie("any"), { maxLength: 4 }), fc.dictionary(name, tie("any"))),
})).any;
const withNoise = (record) =>
  fc.tuple(fc.dictionary(name, value), record).map(([noise, own]) => ({ ...noise, ...own }));
const element = withNoise(
  fc.record(
    { ref: text, index: scalar, role: text, name: text, options: fc.array(value), context: value },
    { requiredKeys: ["ref"] },
  ),
);
const table = withNoise(
  fc.record({ elements: fc.oneof(fc.array(element, { maxLength: 6 }), fc.dictionary(text, element, { maxKeys: 6 })) }),
);
const snapshots = fc.oneof(table, table, withNoise(fc.record({ data: table })), value);

test("any JSON is refused as a bad observation, or gives valid requests and a valid decision", async () => {
  const deciders = [localDecider, ownModel({}).decider];
  const outcomes = { refused: 0, decided: 0 };
  const property = fc.asyncProperty(snapshots, fc.array(value, { maxLength: 3 }), async (observation, history) => {
    let situation;
    try {
      situation = suppliedSituation({ goal: "Click Go", observation, history });
    } catch (error) {
      expect(error.code).toBe("bad_observation");
      outcomes.refused++;
      return;
    }
    jev.reset();
    jev.script = random(++outcomes.decided);
    for (const decider of deciders) {
      const output = decisionOutput(await decider.decide(situation), situation.page);
      decideMethods.decide.output.parse(JSON.parse(JSON.stringify(output)));
      if (output.target) expect(output.target.operations).toContain(output.operation);
    }
    expect(jev.requests.filter(({ status }) => status !== 200)).toEqual([]);
  });
  await fc.assert(property, { seed: 11, numRuns: 400 });
  expect(Math.min(outcomes.refused, outcomes.decided)).toBeGreaterThan(80);
});

const row = (n) => ({ ref: `e${n}`, role: "link", name: "Go" });
const SHAPES = {
  list: (count) => Array.from({ length: count }, (_, n) => row(n)),
  map: (count) => ({ refs: Object.fromEntries(SHAPES.list(count).map((one) => [one.ref, one])) }),
  chain: (count) => SHAPES.list(count).reduce((children, one) => [{ ...one, children }], []),
};

test.each(Object.keys(SHAPES))("a %s is read up to the limit of elements, and refused above it", (shape) => {
  expect(suppliedPage(SHAPES[shape](MAX_ITEMS)).elements.length).toBe(MAX_ITEMS);
  expect(() => suppliedPage(SHAPES[shape](MAX_ITEMS + 1))).toThrow(/over the limit/);
});
