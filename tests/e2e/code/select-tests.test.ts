import { execSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../../support/repository.ts";
import { allAffected, codeHarness } from "./harness.ts";

const h = codeHarness();
const json = JSON.stringify;
const suite = (from, imported, ...names) =>
  `${from ? `import { test } from "${from}";\n` : ""}import "${imported}";\n${names.map((name) => `test(${json(name)}, () => {});\n`).join("")}`;
const SUM = "export const sum = (a, b) => a + b;\n";
const CHANGED = SUM.replace("+", "-");
const commandsOf = ({ commands }) => commands.map(({ folder, command }) => `${folder}: ${command}`).sort();

const MONOREPO = {
  "package.json": json({ workspaces: ["packages/*"] }),
  "packages/math/package.json": json({ name: "@shop/math", devDependencies: { vitest: "4" } }),
  "packages/math/src/index.ts": 'export * from "./sum.js";\n',
  "packages/math/src/sum.ts": SUM,
  "packages/math/src/other.ts": "export const other = 1;\n",
  "packages/math/sum.test.ts": suite("", "./src", "sums"),
  "packages/math/other.test.ts": `${suite("", "./src/other", "other")}import type { sum } from "./src/sum.ts";\n`,
  "packages/math/sum.test-d.ts": 'import type { sum } from "./src/sum.ts";\ntest("types", () => {});\n',
  "packages/web/package.json": json({ name: "web", devDependencies: { jest: "30", "@playwright/test": "1" } }),
  "packages/web/jest.config.js":
    'require("node:fs").writeFileSync("evaluated", "");\nmodule.exports = { testMatch: ["**/*.check.ts"] };\n',
  "packages/web/tsconfig.json": '{ // aliases\n "compilerOptions": { "paths": { "~app/*": ["./src/*"] } }, }',
  "packages/web/src/cart.ts": 'import { sum } from "@shop/math";\nexport const cart = sum(1, 2);\n',
  "packages/web/cart.check.ts": suite("", "~app/cart", "cart"),
  "packages/web/e2e/buy.spec.ts": suite("@playwright/test", "../src/cart", "buys"),
  "tools/-odd name.test.mjs": suite("node:test", "../packages/math/src/sum.ts", "odd"),
};

test("a monorepo gets one command for each folder, runner and kind, and its configuration is never evaluated", async () => {
  const repo = await h.serve(MONOREPO);
  repo.write({ "packages/math/src/sum.ts": CHANGED });
  h.jev.script = allAffected;
  const result = await repo.call("jev_select_tests", {});
  expect(commandsOf(result)).toEqual([
    ".: node --test 'tools/-odd name.test.mjs'",
    "packages/math: npx vitest run --typecheck.only sum.test-d.ts",
    "packages/math: npx vitest run sum.test.ts",
    "packages/web: npx jest --runTestsByPath cart.check.ts",
    "packages/web: npx playwright test 'e2e/buy\\.spec\\.ts'",
  ]);
  expect(h.states()).toHaveLength(5);
  expect(h.states()[0].changes).toMatchObject([{ name: "sum", before: SUM.trim(), after: CHANGED.trim() }]);
  expect(h.sent()).not.toContain("other.test.ts");
  expect([".", "packages/web"].some((folder) => existsSync(join(repo.root, folder, "evaluated")))).toBe(false);
  expect(commandsOf(await repo.call("jev_select_tests", { paths: ["tools"] }))).toHaveLength(1);
});

test("single tests are selected where their names are certain, and the command runs just those", async () => {
  const repo = await h.serve({
    ".gitignore": "node_modules\n",
    "package.json": json({ type: "module" }),
    "sum.js": SUM,
    "few.test.js": suite("vitest", "./sum.js", "hit (it's $5)", "miss one", "miss two"),
    "most.test.js": suite("vitest", "./sum.js", "hit a", "hit b", "hit c", "hit d", "miss"),
    "each.test.js": `${suite("vitest", "./sum.js", "miss")}test.each([1])("row %i", () => {});\n`,
    "spared.test.js": suite("vitest", "./sum.js", "miss"),
  });
  repo.write({ "sum.js": CHANGED });
  h.jev.script = ({ instructions }) => ({ choice: /hit|any test/.test(instructions) ? "c1" : "none", p: 0.8 });
  const result = await repo.call("jev_select_tests", {});
  expect(result.selected).toEqual([
    { path: "each.test.js", why: "affected", probability: 0.8 },
    { path: "few.test.js", why: "affected", probability: 0.8, tests: ["hit (it's $5)"] },
    { path: "most.test.js", why: "affected", probability: 0.8 },
  ]);
  expect(result.passed_over).toEqual([{ place: "spared.test.js", probability: 0.2 }]);
  symlinkSync(join(PROJECT, "node_modules"), join(repo.root, "node_modules"));
  const ran = execSync(`${result.commands[1].command} --reporter=json`, { cwd: repo.root, encoding: "utf8" });
  expect(JSON.parse(ran)).toMatchObject({ numPassedTests: 1, numPendingTests: 2 });
});

test("pytest's tests are reached through packages and conftest", async () => {
  const repo = await h.serve({
    "api/pyproject.toml": '[tool.pytest.ini_options]\npython_files = ["check_*.py"]\n',
    "api/src/shop/__init__.py": "",
    "api/src/shop/money.py": "def total(a, b):\n    return a + b\n",
    "api/src/shop/cart.py": "from . import money\n",
    "api/tests/db/conftest.py": "from shop.cart import (\n    money,\n)\n",
    "api/tests/db/test_rows.py":
      "class TestRows:\n    def test_hit(self):\n        pass\n\n    def test_miss(self):\n        pass\n",
    "api/tests/check_money.py": "import shop.money as m\n\ndef test_hit():\n    pass\n",
    "api/tests/test_plain.py": "import json\n\ndef test_hit():\n    pass\n",
  });
  repo.write({ "api/src/shop/money.py": "def total(a, b):\n    return a - b\n" });
  h.jev.script = ({ instructions }) => (/hit/.test(instructions) ? "c1" : "none");
  expect(commandsOf(await repo.call("jev_select_tests", {}))).toEqual([
    "api: python -m pytest tests/check_money.py tests/db/test_rows.py::TestRows::test_hit",
  ]);
});

const SMALL = {
  "sum.js": SUM,
  "a.test.js": suite("vitest", "./sum.js", "a"),
  "b.test.js": suite("vitest", "./sum.js", "b"),
};

test("a touched test is selected without asking, and an unjudged one is selected", async () => {
  const repo = await h.serve(SMALL);
  repo.write({ "new.test.js": suite("vitest", "./sum.js", "new") });
  expect(await repo.call("jev_select_tests", {})).toMatchObject({
    selected: [{ path: "new.test.js", why: "touched" }],
    freshness: "not_asked",
  });
  repo.write({ "sum.js": CHANGED });
  expect(await repo.call("jev_select_tests", { max_calls: 1 })).toMatchObject({
    unjudged: ["b.test.js"],
    commands: [{ command: "npx vitest run b.test.js new.test.js" }],
  });
});

test.each([
  ["deleted", (repo) => repo.write({ "sum.js": null })],
  ["renamed", (repo) => repo.git("mv", "sum.js", "moved.js")],
  ["no longer parsable", (repo) => repo.write({ "sum.js": "export (((" })],
])("with Jev down, every test of a file that is %s is selected", async (_, change) => {
  const repo = await h.serve(SMALL);
  change(repo);
  h.jev.fail("no_credit", 100);
  expect(await repo.call("jev_select_tests", {})).toMatchObject({
    status: "ok",
    commands: [{ command: "npx vitest run a.test.js b.test.js" }],
  });
});

test("a setup file reaches every test of its configuration", async () => {
  const repo = await h.serve({
    "tests/vitest.config.ts":
      'export default { test: { setupFiles: ["tests/setup.ts"], coverage: { include: ["**/*.ts"] } } };\n',
    "tests/setup.ts": 'import "../sum.ts";\n',
    "tests/a.test.ts": 'test("a", () => {});\n',
    "sum.ts": SUM,
  });
  repo.write({ "sum.ts": CHANGED });
  h.jev.script = allAffected;
  expect(commandsOf(await repo.call("jev_select_tests", {}))).toEqual([
    ".: npx vitest run --config tests/vitest.config.ts tests/a.test.ts",
  ]);
});

test("witnesses names the changed exports that no test reaches", async () => {
  const repo = await h.serve({
    ...SMALL,
    "a.test.js": 'import { test } from "vitest";\nimport { sum } from "./sum.js";\n',
  });
  repo.write({ "sum.js": `${CHANGED}export const unused = 1;\n`, "alone.js": "export const alone = 1;\n" });
  expect((await repo.call("jev_select_tests", {})).unreached.map(({ name }) => name).sort()).toEqual([
    "alone",
    "unused",
  ]);
  expect(await repo.call("jev_select_tests", { witnesses: false })).not.toHaveProperty("unreached");
});

test("an unknown runner gives unsure, with the manual step", async () => {
  const repo = await h.serve({
    "sum.js": SUM,
    "sum.test.js": suite("ava", "./sum.js", "a"),
    "main.go": "package main\n",
    "main_test.go": "package main\n",
  });
  repo.write({ "sum.js": CHANGED, "main.go": "package main // changed\n" });
  h.jev.script = allAffected;
  expect(await repo.call("jev_select_tests", {})).toMatchObject({
    verdict: "unsure",
    commands: [],
    next: expect.stringMatching(/sum\.test\.js, main_test\.go: run the project's own test command/),
  });
});
