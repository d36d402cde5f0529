import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { breakingChanges, importersIn } from "../../support/breaking-changes.ts";
import { projectCopy } from "../../support/repository.ts";
import { GOALS } from "./goals.ts";
import { allAffected, codeHarness } from "./harness.ts";

const h = codeHarness();

test("with names rated alike, the right file is among the passages for at least 27 of 30 goals", async () => {
  const repo = await h.serve(projectCopy());
  expect(GOALS.filter(([, path]) => !existsSync(join(repo.root, path)))).toEqual([]);
  h.jev.script = ({ options }) => ({ choice: "none", p: 1 / options.length });
  const missed = [];
  for (const [goal, path] of GOALS) {
    await repo.call("jev_find_files", { goal, exclude: ["tests/e2e/code/goals.ts"] });
    const passages = Object.values(h.jev.requests.at(-1).body.questions.pick.criteria).slice(0, -1);
    expect(passages.length).toBeLessThanOrEqual(20);
    if (!passages.some((passage) => passage.startsWith(`${path}\n`))) missed.push(goal);
  }
  console.log(`jev_find_files: ${GOALS.length - missed.length} of ${GOALS.length}`);
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(3);
}, 180_000);

test("for 20 breaking changes to the core, the commands name exactly the tests that import the change", async () => {
  const repo = await h.serve(projectCopy());
  const importersOf = await importersIn(repo);
  h.jev.script = allAffected;
  for (const { path, text, broken } of breakingChanges(repo, 20, 10)) {
    repo.write({ [path]: broken });
    const { commands } = await repo.call("jev_select_tests", {});
    const named = commands.flatMap(({ argv }) => argv.filter((word) => word.endsWith(".test.ts")));
    expect([path, named.sort()]).toEqual([path, importersOf(path).sort()]);
    repo.write({ [path]: text });
  }
}, 180_000);
