import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { pathOf, readRecipe, saveRecipe } from "../../../native-host/src/recipes/store.ts";
import { statePath } from "../../../native-host/src/store/home.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { MAX_STEPS, recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import { runRequest } from "../../../packages/core/src/protocol/run/request.ts";
import { MAX_VALUE_LENGTH, MAX_VALUES } from "../../../packages/core/src/protocol/run/values.ts";
import {
  MAX_JOB_STEPS,
  MAX_JOBS,
  MAX_TABS,
  workflow,
  workflowShape,
} from "../../../packages/core/src/protocol/run/workflow.ts";
import { cli } from "../../support/clients.ts";

const DOCS = new URL("../../../docs/", import.meta.url);
const open = { action: "open", url: "https://a.example/" };
const press = { action: "press", key: "Tab" };
const step = { action: "click", target: { role: "link", name: "Go" }, origin: "https://a.example", approval: false };
const RECIPE = { version: 1, goal: "Go", completion: { text: "Gone" }, steps: [step] };
const WORKFLOW = {
  concurrency: 2,
  jobs: [
    {
      name: "a",
      steps: [
        { ...open, tab: "x" },
        { action: "goal", goal: "Go", expect: { text: "Gone" } },
      ],
    },
    {
      name: "b",
      steps: [
        { ...open, tab: "x" },
        { action: "click_at", x: 1, y: 2 },
        { action: "switch", tab: "x" },
      ],
    },
  ],
};

function faultOf(schema, value) {
  try {
    parse(schema, value, "It");
  } catch (error) {
    expect(error.code).toBe("bad_input");
    return error.message;
  }
}

function pathsIn(value, path = []) {
  const inner =
    typeof value === "object" ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key])) : [];
  return path.length > 0 ? [path, ...inner] : inner;
}

test.each([
  ["workflow", workflow, WORKFLOW],
  ["recipe", recipe, RECIPE],
])("a damaged %s is taken as valid, or refused in a short message", (_, schema, whole) => {
  expect(faultOf(schema, whole)).toBeUndefined();
  const junk = fc.oneof(
    fc.jsonValue(),
    fc.constant(undefined),
    fc.constantFrom("open", "close", "x", "__proto__", -1, [], {}),
  );
  const damage = fc.property(fc.constantFrom(...pathsIn(whole)), junk, (path, value) => {
    const copy = structuredClone(whole);
    path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
    const fault = faultOf(schema, copy);
    if (fault) expect(fault.length).toBeLessThan(1000);
    else expect(schema.parse(schema.parse(copy))).toEqual(schema.parse(copy));
  });
  fc.assert(damage, { seed: 6, numRuns: 1500 });
  fc.assert(
    fc.property(fc.jsonValue(), (value) => faultOf(schema, value) !== undefined),
    { seed: 6, numRuns: 300 },
  );
});

test.each([
  [{}, "needs either `steps` or `jobs`"],
  [{ steps: [press], jobs: [{ name: "a", steps: [open] }] }, "needs either `steps` or `jobs`"],
  [{ steps: [press, { action: "clik" }] }, "steps[1].action"],
  [{ steps: [{ ...press, expect: {} }] }, "steps[0].expect: needs `text`, `url` or both"],
  [{ steps: [{ ...open, url: "file:///a" }] }, "steps[0].url: must be a full http"],
  [
    {
      steps: [
        { ...open, tab: "a" },
        { action: "close", tab: "a" },
        { action: "switch", tab: "a" },
      ],
    },
    "steps[2].tab",
  ],
  [
    {
      steps: [
        { ...open, tab: "a" },
        { ...open, tab: "a" },
      ],
    },
    'steps[1]: a tab named "a" is open already',
  ],
  [{ jobs: [{ name: "a", steps: [press] }] }, "jobs[0].steps[0]: a job must start with `open`"],
  [{ jobs: Array(2).fill({ name: "a", steps: [open] }) }, "jobs[1].name: is used twice"],
  [{ steps: Array(13).fill(open) }, "max_tabs: is 12, but the steps open 13 tabs"],
])("a malformed workflow is refused with the place and the cause: %#", (plan, cause) => {
  expect(faultOf(workflow, plan)).toContain(cause);
});

const jobs = (count, steps) => Array.from({ length: count }, (_, place) => ({ name: `${place}`, steps }));

test.each([
  ["steps of a job", MAX_JOB_STEPS, workflow, (n) => ({ steps: Array(n).fill(press) })],
  ["jobs", MAX_JOBS, workflow, (n) => ({ jobs: jobs(n, [open]), max_tabs: MAX_TABS })],
  ["tabs", MAX_TABS, workflow, (n) => ({ steps: [open], max_tabs: n })],
  [
    "steps of all jobs",
    MAX_STEPS / 100,
    workflow,
    (n) => ({ jobs: jobs(n, [open, ...Array(99).fill(press)]), max_tabs: MAX_TABS }),
  ],
  ["steps of a recipe", MAX_STEPS, recipe, (n) => ({ ...RECIPE, steps: Array(n).fill(step) })],
  ["values", MAX_VALUES, runRequest, (n) => ({ values: { ...Array(n).fill("text") } })],
  ["a value's length", MAX_VALUE_LENGTH, runRequest, (n) => ({ values: { a: "x".repeat(n) } })],
])("the limit on %s holds at it, just above it and far above it", (_, limit, schema, make) => {
  expect(faultOf(schema, make(limit))).toBeUndefined();
  for (const size of [limit + 1, limit * 200]) expect(faultOf(schema, make(size))).toBeDefined();
});

test("the published JSON Schema and the manual's workflow follow the real format", () => {
  const schema = z.toJSONSchema(workflowShape, { io: "input", reused: "ref" });
  expect(z.fromJSONSchema(schema).safeParse(WORKFLOW).success).toBe(true);
  expect(z.fromJSONSchema(schema).safeParse({ steps: [{ action: "clik" }] }).success).toBe(false);
  expect(JSON.parse(readFileSync(new URL("workflow.schema.json", DOCS), "utf8"))).toEqual(schema);
  const examples = [...readFileSync(new URL("runs.md", DOCS), "utf8").matchAll(/```json\n(.*?)```/gs)].map(([, json]) =>
    JSON.parse(json),
  );
  expect(examples.map((example) => faultOf(example.completion ? recipe : workflow, example))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

describe("stored recipes", () => {
  test("of two saves under one name, one is refused", async () => {
    const saves = await Promise.allSettled(["One", "Two"].map((goal) => saveRecipe("race", { ...RECIPE, goal })));
    expect(saves.map(({ reason }) => reason?.code).sort()).toEqual(["already_exists", undefined]);
  });

  test("a repair does not replace a recipe that was edited meanwhile", async () => {
    await saveRecipe("edited", { ...RECIPE, goal: "Edited" });
    await expect(saveRecipe("edited", { ...RECIPE, goal: "Repaired" }, RECIPE)).rejects.toThrow("was changed");
    expect((await readRecipe(await pathOf("edited"))).goal).toBe("Edited");
  });

  test("a write that is cut short leaves the old recipe whole", async () => {
    await saveRecipe("whole", RECIPE);
    const store = new URL("../../../native-host/src/recipes/store.ts", import.meta.url);
    const long = JSON.stringify({ ...RECIPE, goal: "x".repeat(4000) });
    const script = `const { saveRecipe } = await import("${store}"); process.on("SIGXFSZ", () => {}); await saveRecipe("whole", ${long}, true)`;
    // The shell lets the child write files of at most one block.
    const child = spawnSync(
      "sh",
      ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, "--import", "tsx", "--input-type=module", "-e", script],
      {
        env: { ...process.env, TSX_DISABLE_CACHE: "1" },
      },
    );
    expect(String(child.stderr)).toContain("storage_failed");
    expect(await readRecipe(await pathOf("whole"))).toEqual(RECIPE);
  });

  test("a file as Notepad saves it is read, and a damaged one is listed with its fault", async () => {
    mkdirSync(statePath("recipes"), { recursive: true });
    writeFileSync(
      statePath("recipes", "Copied.JSON"),
      `\ufeff${JSON.stringify(RECIPE, null, 2).replaceAll("\n", "\r\n")}`,
      "utf16le",
    );
    writeFileSync(statePath("recipes", "cut.json"), JSON.stringify(RECIPE).slice(0, 40));
    expect((await cli(["recipe", "show", "copied"])).json.recipe).toEqual(RECIPE);
    expect((await cli(["recipe", "list"])).json.recipes).toContainEqual({
      name: "cut",
      fault: expect.stringContaining("cut short"),
    });
    expect((await cli(["run", "--recipe", "absent"])).json.error.message).toContain("copied, cut");
    expect((await cli(["recipe", "show", "../cut"])).code).toBe(2);
  });
});
