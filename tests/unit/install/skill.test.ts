import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { executionState } from "../../../packages/core/src/protocol/action.ts";
import { ERRORS } from "../../../packages/core/src/protocol/error-codes.ts";
import { methods } from "../../../packages/core/src/protocol/methods/index.ts";
import { runRequest } from "../../../packages/core/src/protocol/run/request.ts";
import { runResult } from "../../../packages/core/src/protocol/run/result.ts";
import { DEFAULT_TOOL_INSTRUCTIONS, SWITCHED_ON_INSTRUCTIONS } from "../../../scripts/install/plan/instructions.ts";

const skill = readFileSync(new URL("../../../scripts/install/skill/SKILL.md", import.meta.url), "utf8");

test("the skill says what to do for each status of a run", () => {
  const firstColumn = skill.match(/^\|[^|]*/gm).join();
  expect(runResult.shape.status.options.filter((status) => !firstColumn.includes(`\`${status}\``))).toEqual([]);
});

test("the skill and the instructions name only tools, arguments, fields and codes that exist", () => {
  const tools = Object.values(methods).filter(({ mcp }) => mcp);
  const known = new Set([
    "jevtab",
    ...tools.flatMap(({ mcp, input, output }) => [mcp.name, ...Object.keys({ ...input.shape, ...output.shape })]),
    ...Object.keys(ERRORS),
    ...runResult.shape.status.options,
    ...runResult.shape.error.unwrap().options,
    ...executionState.options,
  ]);
  const named = [skill, DEFAULT_TOOL_INSTRUCTIONS, SWITCHED_ON_INSTRUCTIONS].join().match(/(?<=`)\w+(?=`)/g);
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});

test("the skill's example is a valid run", () => {
  expect(runRequest.safeParse(JSON.parse(/```json(.*?)```/s.exec(skill)[1])).error).toBeUndefined();
});
