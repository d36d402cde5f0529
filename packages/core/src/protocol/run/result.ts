import * as z from "zod";
import { usage } from "../../jev/usage.ts";
import { executionState } from "../action.ts";
import { observation } from "../observation.ts";
import { provider } from "../settings.ts";

const status = z.enum([
  "verified",
  "done_unverified",
  "needs_input",
  "needs_approval",
  "paused",
  "abstained",
  "blocked",
  "invalid_choice",
  "stale_observation",
  "no_progress",
  "loop_detected",
  "step_budget",
  "time_budget",
  "provider_error",
  "execution_uncertain",
  "assessment_uncertain",
  "assessment_failed",
  "stopped",
]);
export type RunStatus = z.infer<typeof status>;

const timing = z.object({ observe_ms: z.number(), decide_ms: z.number(), act_ms: z.number(), wait_ms: z.number() });
export type Timing = z.infer<typeof timing>;

const step = z.object({
  step: z.number(),
  job: z.string().optional(),
  operation: z.string(),
  /** The target's ref, or the operation where there is no target. */
  choice_id: z.string(),
  role: z.string().optional(),
  label: z.string().optional(),
  /** The name of the value that was entered. */
  value: z.string().optional(),
  /** Null where nothing was decided: a recipe or a workflow named the step. */
  confidence: z.number().nullable(),
  decision_ms: z.number(),
  executed: z.boolean(),
  execution_state: executionState,
  page_changed: z.boolean(),
  /** The step needed the user's approval. */
  approval: z.boolean().optional(),
  /** Why it was not executed. */
  note: z.string().optional(),
  elapsed_ms: z.number(),
  timing,
  usage,
});
export type RunStep = z.infer<typeof step>;

const candidate = z.object({ ref: z.string(), role: z.string(), label: z.string(), probability: z.number() });
export type RunCandidate = z.infer<typeof candidate>;

/** Why a run, or one job of it, ended. */
const ending = z.object({
  status,
  reason: z.string(),
  fix: z.string().optional(),
  /** The kind of a `provider_error`. */
  error: z
    .enum(["timeout", "invalid_response", "authentication", "rate_limit", "invalid_request", "unavailable"])
    .nullable(),
  /** The code of the error that ended it. */
  code: z.string().optional(),
  /** The fields that need a value, or a better one, with what the page says of them. */
  fields: z
    .array(z.object({ label: z.string(), value: z.string().optional(), message: z.string().optional() }))
    .optional(),
  tab: z.string().optional(),
  url: z.string().optional(),
});
export type Ending = z.infer<typeof ending>;

const job = ending.extend({
  name: z.string(),
  /** How many of its workflow steps are done. */
  completed: z.number(),
  tabs: z.record(z.string(), z.string()),
});
export type JobResult = z.infer<typeof job>;

export const runResult = ending.extend({
  verified: z.boolean(),
  run_id: z.string(),
  steps: z.array(step),
  elapsed_ms: z.number(),
  timing,
  usage,
  provider,
  /** Null when nothing was decided. */
  model: z.string().nullable(),
  /** The probability that the closing assessment gave. */
  assessment: z.number().optional(),
  unused_values: z.array(z.string()).optional(),
  jobs: z.array(job).optional(),
  recipe: z
    .object({ name: z.string(), saved: z.boolean(), repaired: z.boolean(), note: z.string().optional() })
    .optional(),
  candidates: z.array(candidate),
  observation: observation.optional(),
});
export type RunResult = z.infer<typeof runResult>;
