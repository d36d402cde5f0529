import * as z from "zod";
import type { Method } from "../method.ts";
import { recipe, recipeName } from "../run/recipe.ts";
import { runRequest } from "../run/request.ts";
import { runResult } from "../run/result.ts";

const ok = z.literal("ok");
const named = z.strictObject({ name: recipeName.describe("The recipe's name.") });

const recipeSummary = z.object({
  name: z.string(),
  goal: z.string().optional(),
  steps: z.number().optional(),
  values: z.array(z.string()).optional(),
  /** Why the file cannot be used. */
  fault: z.string().optional(),
});

export const runMethods = {
  run: {
    summary: "Carry out a goal, a workflow or a recipe, and verify the result.",
    mcp: {
      name: "jev_browser_run",
      effect: "destroys",
      description:
        "Do a whole job in one call. Give goal, values {name:text} for fields, and completion_text (shown only " +
        "when done) or completion_url. Only status verified is proof. Go on after any stop with resume=run_id. " +
        "save_as stores a recipe; recipe replays it. workflow: {steps:[{action:goal|open|switch|verify|click|fill|" +
        "press|click_at, goal|url|tab|target|text|key|x,y, expect:{text,url}}]}, or {jobs:[{name,steps}]} in parallel.",
    },
    input: runRequest,
    output: runResult,
  },
  recipeList: {
    summary: "List the saved recipes.",
    command: "recipe list",
    runs: "caller",
    input: z.strictObject({}),
    output: z.object({ status: ok, recipes: z.array(recipeSummary) }),
  },
  recipeShow: {
    summary: "Show a recipe's steps.",
    command: "recipe show",
    positionals: ["name"],
    runs: "caller",
    input: named,
    output: z.object({ status: ok, name: z.string(), path: z.string(), recipe }),
  },
  recipeRemove: {
    summary: "Remove a recipe.",
    command: "recipe remove",
    positionals: ["name"],
    runs: "caller",
    input: named,
    output: z.object({ status: ok, removed: z.string() }),
  },
} satisfies Record<string, Method>;
