import { expect, test } from "vitest";
import { pick } from "../../support/stand-in-scripts.ts";
import { codeHarness } from "./harness.ts";

const h = codeHarness();
const filler = Object.fromEntries(
  Array.from({ length: 300 }, (_, n) => [`src/part${n}.ts`, `export const part${n} = ${n};\n`]),
);
const optionsOf = ({ body }) => Object.values(Object.values(body.questions)[0].criteria);
const GOAL = "Where a failed payment is tried again";

test("jev_find_files rates names, then shows passages of the best, and of a name that stood out", async () => {
  const repo = await h.serve({
    ...filler,
    "src/billing.ts": "export const rate = 1;\nexport function retryFailedPayment() {}\n",
  });
  h.jev.script = pick(/part200\.ts/, { p: 0.9 });
  const result = await repo.call("jev_find_files", { goal: GOAL, exclude: ["src/part1.ts"] });
  expect(result).toMatchObject({
    verdict: "found",
    file: { place: "src/part200.ts", probability: 0.9 },
    searched: 300,
    next: "Read src/part200.ts.",
  });
  const [names, passages] = h.jev.requests.map(optionsOf);
  expect([names.length, names[0], passages.length]).toEqual([255, "src/billing.ts", 21]);
  expect(passages[1]).toBe("src/billing.ts\nexport function retryFailedPayment() {}");
});

test("a short goal or a low probability is unsure, and no fit is none", async () => {
  const repo = await h.serve({ "a.ts": "one", "b.ts": "two" });
  h.jev.script = pick(/a\.ts/, { p: 0.99 });
  expect((await repo.call("jev_find_files", { goal: "failed payment" })).verdict).toBe("unsure");
  h.jev.script = pick(/a\.ts/, { p: 0.6 });
  expect(await repo.call("jev_find_files", { goal: GOAL })).toMatchObject({
    verdict: "unsure",
    runners_up: [{ place: "b.ts" }],
  });
  h.jev.script = pick("none");
  expect((await repo.call("jev_find_files", { goal: `${GOAL} later` })).verdict).toBe("none");
});

const repeated = (make) => Array.from({ length: 400 }, (_, n) => make(n === 250 ? "refund" : `step${n}`)).join("");
const passageWith =
  (word, p) =>
  (_, { state }) => {
    const passage = state.passages.split(/(?=\[p\d+\])/).findLast((text) => text.includes(word));
    return { choice: /p\d+/.exec(passage)[0], p };
  };

test.each([
  [
    "big.ts",
    repeated((name) => `/** Does it. */\nexport function ${name}(order: Order) {\n  return order;\n}\n\n`),
    "1251-1254",
  ],
  [
    "big.py",
    `class Shop:\n${repeated((name) => `    @traced\n    def ${name}(self, order):\n        return order\n\n`)}`,
    "1002-1004",
  ],
  ["big.md", repeated((name) => `## On ${name}\n\n\`\`\`sh\n# not a heading, only a comment\n\`\`\`\n\n`), "1501-1505"],
  ["big.txt", repeated((name) => `${name} is a line of plain text, in no language.\n\n`), "481-539"],
])("jev_locate_in_file gives the range in %s", async (path, text, lines) => {
  const repo = await h.serve({ [path]: text.replaceAll("\n", "\r\n") });
  h.jev.script = passageWith("refund", 0.9);
  expect(await repo.call("jev_locate_in_file", { path, goal: "The refund" })).toMatchObject({
    verdict: "found",
    ranges: [{ place: `${path}:${lines}`, probability: 0.9 }],
  });
});

test("jev_locate_in_file is unsure below 0.7, may find none, and asks nothing of a small file", async () => {
  const repo = await h.serve({
    "small.ts": "one\ntwo\n",
    "big.md": ["refund", "other", "third"].map((name) => `# ${name}\n${"word ".repeat(500)}\n`.repeat(3)).join(""),
  });
  expect(await repo.call("jev_locate_in_file", { path: "small.ts", goal: "Two" })).toMatchObject({
    ranges: [{ place: "small.ts:1-2" }],
    freshness: "not_asked",
  });
  h.jev.script = passageWith("refund", 0.6);
  const unsure = await repo.call("jev_locate_in_file", { path: "big.md", goal: "The refund" });
  expect([unsure.verdict, unsure.ranges.length]).toEqual(["unsure", 2]);
  h.jev.script = pick("none");
  expect(await repo.call("jev_locate_in_file", { path: "big.md", goal: "The weather" })).toMatchObject({
    verdict: "none",
    ranges: [],
  });
});
