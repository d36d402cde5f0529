import * as z from "zod";
import { goal, pageFields, tabId } from "../fields.ts";
import { httpUrl, pageText } from "./condition.ts";
import { MAX_STEPS, recipeName } from "./recipe.ts";
import { MAX_VALUE_LENGTH, MAX_VALUES, valueName, values } from "./values.ts";
import { type WorkflowInput, workflow } from "./workflow.ts";

/** Limit: the most action rules in one run. */
const MAX_RULES = 100;
/** Limit: the longest time budget of a run, in seconds. */
const MAX_RUN_SECONDS = 60 * 60;

const actionRule = z.strictObject({
  role: z.string().min(1).max(64),
  name: z.string().max(2000),
  action: z.enum(["click", "focus", "fill"]),
  value: z.string().max(MAX_VALUE_LENGTH).optional(),
});
export type ActionRule = z.infer<typeof actionRule>;

const url = httpUrl.meta({ placeholder: "URL" });
const seconds = z.number().positive().max(MAX_RUN_SECONDS);

/** What the loop itself reads, over any browser. */
export const runOrder = z.strictObject({
  goal: goal.optional().describe("What to get done, in words."),
  values: values.optional().describe("Text for a field. Jev sees only its name.").meta({ flag: "value", pairs: true }),
  secrets: z
    .array(valueName)
    .max(MAX_VALUES)
    .optional()
    .describe("The name of a stored secret to use as a value.")
    .meta({ flag: "secret", placeholder: "NAME" }),
  guidance: goal.optional().describe("Directions for the whole route: what to move toward, and what to avoid."),
  action_rules: z
    .array(actionRule)
    .max(MAX_RULES)
    .optional()
    .describe("The only actions that may run: {role, name, action, value?}."),
  completion_text: pageText.optional().describe("Text that the page shows only once the goal is reached."),
  completion_url: url.optional().describe("The exact URL at which the goal is reached."),
  assess: z.boolean().optional().describe("Ask Jev at the end whether the goal is complete."),
  max_steps: z
    .int()
    .min(1)
    .max(MAX_STEPS)
    .optional()
    .describe("The step budget. Default: 12, plus one for each value."),
  total_timeout_s: seconds.optional().describe("The time budget, in seconds. Default: 90."),
  min_confidence: z.number().min(0).max(1).optional().describe("Stop below this confidence, if the popup's is lower."),
  pause_after_s: seconds
    .optional()
    .describe("Answer `paused` after this long. Default: 40 over MCP, else never.")
    .meta({ mcp: "unlisted" }),
  workflow: z
    .custom<WorkflowInput | string>()
    .pipe(workflow as z.ZodType<z.output<typeof workflow>, WorkflowInput>)
    .optional()
    .describe("A plan of steps to carry out, in place of a goal.")
    .meta({ file: true, type: "object" }),
  origins: z
    .array(httpUrl)
    .max(20)
    .optional()
    .describe("Another origin on which the recipe may replay.")
    .meta({ flag: "origin", placeholder: "URL" }),
  url: url.optional().describe("Open this page first."),
  tab: pageFields.tab,
});
export type RunOrder = z.output<typeof runOrder>;

export const runRequest = runOrder.extend({
  recipe: recipeName.optional().describe("Replay this recipe, in place of a goal."),
  save_as: recipeName.optional().describe("Save the run as a recipe, once it is verified."),
  force: z.boolean().optional().describe("Let --save-as replace a recipe."),
  resume: z
    .string()
    .min(1)
    .max(64)
    .optional()
    .describe("Go on with a run that stopped.")
    .meta({ placeholder: "RUN_ID" }),
  timeout_s: z.number().positive().max(120).optional().describe("The time for one decision, if the popup's is longer."),
  target_id: tabId.optional().describe("The same as --tab; it may be a CDP target id."),
  task: pageFields.task,
});
export type RunRequest = z.output<typeof runRequest>;
