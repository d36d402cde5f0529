import { expect, test } from "vitest";
import { all, pick } from "../../support/stand-in-scripts.ts";
import { codeHarness, verdict } from "./harness.ts";

const h = codeHarness();
const total = (sign) => `export function total(a, b) {\n  return a ${sign} b;\n}`;
const cart = (sign) => `export const RATE = 2;\n\n${total(sign)}\n`;
const PROJECT = {
  "src/cart.ts": cart("+"),
  "src/page.ts": 'import { total } from "./cart.ts";\nexport const show = () => total(1, 2);\n',
  "src/cart.test.ts": 'test("sums", () => total(1, 1));\n',
  "README.md": "# Shop\n\nIntro.\n\n## Sums\n\n`total` adds.\n\n## Other\n\nNothing.\n",
};

test("risk shows each changed unit before and after, with its callers and changed tests as evidence", async () => {
  const repo = await h.serve(PROJECT);
  repo.write({ "src/cart.ts": cart("-"), "src/cart.test.ts": 'test("sums", () => total(2, 1));\n' });
  h.jev.script = ({ instructions, options }) => {
    const level = /wrong results/.test(JSON.stringify(instructions)) ? "high risk" : "no risk";
    return { choice: options.findIndex(([, text]) => text === level), p: 1 };
  };
  expect(await repo.call("jev_check_diff", { check: "risk" })).toMatchObject({
    checked: 1,
    findings: [
      {
        place: "src/cart.ts:3-5",
        name: "total",
        finding: "correctness: high risk",
        probability: 1,
        related: ["src/page.ts:2-2"],
      },
    ],
  });
  expect(h.states()).toMatchObject([
    {
      change: { before: total("+"), after: total("-") },
      callers: [{ place: "src/page.ts:2-2" }],
      changed_tests: [{ name: "sums" }],
    },
  ]);
});

test("renames, deletions, untracked files and plain text are units, and the rest is skipped", async () => {
  const lines = Array.from({ length: 200 }, (_, line) => `setting${line}: on\n`).join("");
  const repo = await h.serve({ ...PROJECT, "old.py": "def gone():\n    pass\n", "config.yml": lines });
  repo.git("mv", "src/cart.ts", "src/basket.ts");
  repo.commit();
  repo.write({
    "old.py": null,
    "-new file.js": "export function fresh() {}\n",
    "config.yml": lines.replace("setting100: on", "setting100: off"),
    "broken.ts": "export function (((",
    "logo.png": Buffer.from([0, 1]),
  });
  const { skipped } = await repo.call("jev_check_diff", { check: "risk", base: "HEAD~1" });
  expect(skipped).toEqual([
    { path: "broken.ts", reason: "cannot be parsed" },
    { path: "logo.png", reason: "binary" },
  ]);
  expect(
    h
      .states()
      .map(({ change }) => change)
      .sort((a, b) => (a.place < b.place ? -1 : 1)),
  ).toMatchObject([
    { place: "-new file.js:1-1", name: "fresh", before: null },
    {
      place: "config.yml:98-104",
      before: expect.stringContaining("setting100: on"),
      after: expect.stringContaining("setting100: off"),
    },
    { place: "old.py:1-2", name: "gone", after: null },
    { place: "src/basket.ts:1-1", moved_from: "src/cart.ts" },
  ]);
});

test("docs checks only the sections that mention the change, 40 at most", async () => {
  const repo = await h.serve(PROJECT);
  repo.write({ "src/cart.ts": cart("-") });
  h.jev.script = verdict("contradicted");
  expect((await repo.call("jev_check_diff", { check: "docs" })).findings).toMatchObject([
    { place: "README.md:5-7", finding: "outdated", related: ["src/cart.ts:3-5"] },
  ]);
  expect(h.states()).toMatchObject([{ section: "## Sums\n\n`total` adds.", changes: [{ name: "total" }] }]);
  repo.write({ "guide.md": Array.from({ length: 44 }, (_, n) => `# Part ${n}\nSee cart.ts.\n`).join("") });
  const result = await repo.call("jev_check_diff", { check: "docs" });
  expect([result.checked, result.unjudged.length, result.freshness]).toEqual([40, 5, "partly_cached"]);
});

test("spec checks each requirement, and names changed behaviour that has none", async () => {
  const spec =
    "# Spec\n\n### REQ-1 Totals\n\nA total adds.\n\n#### Example\n\n1 and 2 give 3.\n\n### Notes\n\nNone.\n\n### REQ-2 Rates\n\nA rate is 2.\n";
  const repo = await h.serve({ ...PROJECT, "spec.md": spec });
  repo.write({ "src/cart.ts": `${cart("-")}export function track() {}\n` });
  h.jev.script = (question, request) => {
    const { section, change } = request.state;
    if (change) return all(pick(change.name === "track" ? "none" : /Totals/))(question, request);
    return verdict(section.includes("1 and 2 give 3") ? "contradicted" : "not_addressed")(question);
  };
  const { findings, checked } = await repo.call("jev_check_diff", { check: "spec", spec_path: "spec.md" });
  expect(checked).toBe(4);
  expect(findings.map(({ place, finding }) => `${place} ${finding}`).sort()).toEqual([
    "spec.md:3-9 violated",
    "src/cart.ts:6-6 changed behaviour with no requirement",
  ]);
});
