import assert from "node:assert/strict";
import { mcp } from "../../support/clients.ts";
import { repositoryOf } from "../../support/repository.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { printTable, timing } from "../report.ts";
import { inTurns } from "../timing.ts";

const SIZES = [1000, 10_000];
const ASKS = [{ intent: "verify", claims: { c1: "It computes a total." } }];

function source(number) {
  const functions = Array.from(
    { length: 8 },
    (_, n) =>
      `/** Step ${n} of order ${number}. */\nexport function step${number}x${n}(items: number[]) {\n  return items.map((item) => item * ${n} + base).filter(Boolean);\n}\n`,
  );
  return `import { base } from "./m${number - (number % 10 || 10)}.ts";\n\n${functions.join("\n")}`;
}

/** Modules in packages of a hundred files, of which a tenth are tests and a twentieth docs. */
function filesOf(count) {
  const files = {
    "package.json": '{"devDependencies":{"vitest":"4"}}',
    "large.ts": Array.from({ length: 40 }, (_, n) => source(n + 1e6))
      .join("\n")
      .replace(/^import.*/gm, ""),
  };
  for (let number = 0; number < count; number++) {
    const folder = `packages/p${Math.floor(number / 100)}`;
    if (number % 10 === 9)
      files[`${folder}/m${number}.test.ts`] =
        `import { test } from "vitest";\nimport "./m${number - 1}.ts";\ntest("works", () => {});\n`;
    else if (number % 20 === 7)
      files[`${folder}/m${number}.md`] = `# Order ${number}\n\nCall step${number + 1}x0 first.\n`;
    else files[`${folder}/m${number}.ts`] = source(number);
  }
  return files;
}

const CALLS = {
  jev_ask: [{ paths: ["packages/p0/m8.ts"], base: "HEAD", asks: ASKS }, ({ answers }) => answers.length === 1],
  jev_ask_files: [{ paths: ["packages/p0/m?.ts"], asks: ASKS }, ({ files }) => files.length === 8],
  jev_find_files: [{ goal: "The steps of order 508 over items" }, ({ file }) => file.place === "packages/p5/m508.ts"],
  jev_locate_in_file: [{ path: "large.ts", goal: "Step 3 of order 1000020" }, ({ ranges }) => ranges.length > 0],
  "jev_check_diff risk": [{ check: "risk" }, ({ checked }) => checked === 1],
  "jev_check_diff docs": [{ check: "docs" }, ({ checked }) => checked === 1],
  jev_select_tests: [{}, ({ selected }) => selected.length === 1],
};

/** Each code tool's own time over MCP. The stand-in answers at once, and repeats come from the tools' cache. */
export default async function (bench) {
  const jev = bench.keep(
    await startStandIn({ script: ({ type, options }) => (type === "choice" ? options[0][0] : undefined) }),
  );
  const agents = [];
  for (const size of SIZES) {
    const repository = repositoryOf(filesOf(size));
    repository.write({ "packages/p0/m8.ts": source(8).replace("* 0", "- 0") });
    agents.push(bench.keep(await mcp(["--tools", "code"], { cwd: repository.root, env: jev.env })));
  }
  const rows = [];
  for (const [name, [args, right]] of Object.entries(CALLS)) {
    const requests = [];
    const entrant = (agent, place) => ({
      run: async () => (await agent.call(name.split(" ")[0], args)).json,
      check(result) {
        assert(right(result), JSON.stringify(result).slice(0, 300));
        requests[place] ??= result.spent.calls;
      },
    });
    const { 0: small, 1: large } = await inTurns({ ...agents.map(entrant) }, Math.min(bench.rounds, 3));
    rows.push({
      Tool: name,
      "1,000 files": timing(small),
      "10,000 files": timing(large),
      Growth: large.median / small.median,
      Requests: requests.join(", "),
    });
  }
  printTable("Code tools", rows);
  bench.target("Code tools: growth for ten times the files", Math.max(...rows.map(({ Growth }) => Growth)), 10);
}
