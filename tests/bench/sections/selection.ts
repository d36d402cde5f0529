import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { breakingChanges, importersIn } from "../../support/breaking-changes.ts";
import { cli, DIST } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { PROJECT, projectCopy } from "../../support/repository.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { printTable } from "../report.ts";

/** It runs the unit tests twenty times, so only a run that names it includes it. */
export const onRequest = true;

/** The unit test files in which something fails. */
function failingUnitTests(root) {
  const report = join(scratch(), "report.json");
  const flags = ["--config", "tests/vitest.config.ts", "--reporter=json", `--outputFile=${report}`];
  spawnSync("npx", ["vitest", "run", ...flags, "tests/unit"], { cwd: root });
  const { testResults } = JSON.parse(readFileSync(report, "utf8"));
  return testResults.filter(({ status }) => status === "failed").map(({ name }) => relative(root, name));
}

/** Breaks this project's core twenty times, and compares what `select-tests` names with what really fails. */
export default async function (bench) {
  const jev = bench.keep(await startStandIn({ script: ({ options }) => options[0][0] }));
  const repository = projectCopy();
  symlinkSync(join(PROJECT, "node_modules"), join(repository.root, "node_modules"));
  cpSync(DIST, join(repository.root, "dist"), { recursive: true });
  const importersOf = await importersIn(repository);
  const rows = [];
  for (const { path, text, broken } of breakingChanges(repository, 20, 10).filter(({ path }) => bench.wants(path))) {
    repository.write({ [path]: broken });
    const { json } = await cli(["code", "select-tests"], { cwd: repository.root, env: jev.env });
    const whole = json.selected.filter(({ tests }) => !tests).map((selected) => selected.path);
    const failing = failingUnitTests(repository.root);
    rows.push({
      Change: path,
      Selected: json.selected.length,
      "Unit test files broken": failing.length,
      Missed: failing.filter((file) => !whole.includes(file)).length,
      "Selected without an import": json.selected.filter((selected) => !importersOf(path).includes(selected.path))
        .length,
    });
    repository.write({ [path]: text });
  }
  printTable("Test selection on this project", rows);
  bench.target(
    "Test selection: broken tests missed, or spare tests",
    rows.reduce((sum, row) => sum + row.Missed + row["Selected without an import"], 0),
    0,
    "",
  );
}
