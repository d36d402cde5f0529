import * as z from "zod";
import { OPERATIONS } from "../../decide/decider.ts";
import type { Answer } from "../../jev/questions.ts";
import { usage } from "../../jev/usage.ts";
import { goal, pageFields } from "../fields.ts";
import type { Method } from "../method.ts";
import { element } from "../observation.ts";
import { provider } from "../settings.ts";
import { candidate, candidates, content, history, questions } from "../supplied.ts";

const modelFields = {
  provider: z
    .enum(["jev", "local", "live", "mock"])
    .transform((name) => (name === "live" ? "jev" : name === "mock" ? "local" : name))
    .optional()
    .describe("Who decides where no browser is used: jev (the default) or local. `live` and `mock` mean the same.")
    .meta({ placeholder: "NAME", mcp: "unlisted" }),
  model: z.string().trim().max(100).optional().describe("Jev's model.").meta({ placeholder: "NAME" }),
  timeout_s: z.number().positive().max(120).optional().describe("The deadline of a request, with its retries."),
};

const accounting = { provider, model: z.string(), usage, timing_ms: z.number(), note: z.string().optional() };
const probabilities = z.record(z.string(), z.number());
const row = element.partial({ rect: true });

const choosing = z.strictObject({
  goal: goal.describe("What the choice should achieve."),
  observation: content.optional().describe("What you see: text, JSON, or a file with either."),
  candidates,
  history,
  ...modelFields,
});

const chosen = z.object({
  status: z.literal("ok"),
  choice_id: z.string(),
  confidence: z.number(),
  probabilities,
  candidate,
  ...accounting,
});

export const decideMethods = {
  decide: {
    summary: "Choose the next operation and its target for a goal. Nothing is executed.",
    runs: "either",
    liveWithout: "observation",
    mcp: {
      name: "jev_decide",
      effect: "reads",
      description: "Next operation and target ref for a goal, on the tab or a given observation. Executes nothing.",
    },
    input: z.strictObject({
      goal: goal.describe("What should be achieved."),
      observation: z
        .unknown()
        .optional()
        .describe("A table or snapshot as JSON. The CLI reads stdin without this, --tab or --task.")
        .meta({ file: true, type: "object" }),
      history,
      scope: z.enum(["viewport", "page"]).default("viewport").describe("On a live tab, `page` offers every element."),
      ...pageFields,
      ...modelFields,
      model: modelFields.model.meta({ ...modelFields.model.meta(), mcp: "unlisted" }),
      timeout_s: modelFields.timeout_s.meta({ ...modelFields.timeout_s.meta(), mcp: "unlisted" }),
    }),
    output: z.object({
      status: z.literal("ok"),
      operation: z.enum(OPERATIONS),
      /** The target's ref. */
      choice: z.string().nullable(),
      target: row.nullable(),
      option: z.string().optional(),
      scroll_px: z.number().optional(),
      needs_text: z.boolean(),
      confidence: z.number(),
      operation_probabilities: probabilities,
      /** By the elements' `index`. */
      target_probabilities: probabilities,
      elements: z.array(row),
      tab: z.string().optional(),
      ...accounting,
    }),
  },
  choose: {
    summary: "Pick one of your own candidates for a goal, or abstain.",
    runs: "either",
    mcp: { name: "jev_choose", effect: "reads", description: "Pick one of your candidates for a goal, or abstain." },
    input: choosing,
    output: chosen,
  },
  step: {
    summary: "Pick a candidate, and say whether the choice is confident enough to execute.",
    runs: "either",
    mcp: { name: "jev_step", effect: "reads", description: "jev_choose with a threshold. You execute the result." },
    input: choosing.extend({
      min_confidence: z.number().min(0).max(1).optional().describe("Below this the choice becomes `abstain`."),
    }),
    output: chosen.extend({
      execute: z.object({
        tool: z.string().nullable(),
        arguments: z.record(z.string(), z.unknown()),
        should_execute: z.boolean(),
      }),
      min_confidence: z.number(),
      downgraded_to_abstain: z.boolean(),
      suggested_choice_id: z.string().optional(),
      reason: z.string().optional(),
    }),
  },
  validate: {
    summary: "Check that an id is one of the candidates. No model is asked.",
    runs: "either",
    mcp: { name: "jev_validate", effect: "reads", description: "Check that choice_id is a candidate." },
    input: z.strictObject({ choice_id: candidate.shape.id.describe("The id to check."), candidates }),
    output: z.object({ status: z.literal("ok"), ok: z.literal(true), candidate }),
  },
  systemOne: {
    summary: "Ask Jev your own typed questions about a state.",
    runs: "either",
    mcp: {
      name: "jev_system_one",
      effect: "reads",
      description:
        "Ask Jev. questions: {id:{type,instructions,criteria}}; criteria is {key:text} for choice, [levels] for score, " +
        "optional for noul (yes/no).",
    },
    input: z.strictObject({
      state: content.describe("What the questions are about: text, JSON, or a file with either."),
      questions,
      model: modelFields.model,
      timeout_s: modelFields.timeout_s,
    }),
    output: z.object({
      status: z.literal("ok"),
      answers: z.record(z.string(), z.custom<Answer>()),
      ...accounting,
    }),
  },
} satisfies Record<string, Method>;
