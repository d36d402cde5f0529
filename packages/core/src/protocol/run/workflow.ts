import * as z from "zod";
import { goal } from "../fields.ts";
import { condition, httpUrl } from "./condition.ts";
import { listOf, MAX_STEPS } from "./recipe.ts";
import { MAX_VALUE_LENGTH, MAX_VALUES, valueName } from "./values.ts";

/** Limit: the most jobs in a workflow. */
export const MAX_JOBS = 50;
/** Limit: the most tabs that a workflow may be allowed to hold open. */
export const MAX_TABS = 50;
/** Limit: the most steps in one job of a workflow. */
export const MAX_JOB_STEPS = 100;

const name = z.string().trim().min(1).max(80);
const target = z.string().trim().min(1).max(500).describe("The element, in words.");
const text = z.string().max(MAX_VALUE_LENGTH);
const pixel = z.number().min(0).max(100_000);
const point = { x: pixel, y: pixel };

const wait_s = z.number().min(0).max(30).optional().describe("How long to wait for `expect`. The default is 3.");
const outcome = { expect: condition.optional().describe("What must hold after this step."), wait_s };
const opens = name.optional().describe("A name for the tab that this step opens.");

const step = z.discriminatedUnion("action", [
  z.strictObject({
    action: z.literal("goal"),
    goal,
    guidance: goal.optional(),
    values: listOf(valueName, MAX_VALUES).optional().describe("The run's values that this goal may use."),
    expect: outcome.expect,
  }),
  z.strictObject({ action: z.literal("open"), url: httpUrl, tab: name.optional(), ...outcome }),
  z.strictObject({ action: z.enum(["switch", "close"]), tab: name }),
  z.strictObject({ action: z.literal("verify"), tab: name.optional(), expect: condition, wait_s }),
  z.strictObject({ action: z.literal("navigate"), url: httpUrl, ...outcome }),
  z.strictObject({
    action: z.enum(["click", "double_click", "right_click", "hover", "focus", "check", "uncheck"]),
    target,
    opens,
    ...outcome,
  }),
  z.strictObject({ action: z.literal("enter"), target, value: valueName, ...outcome }),
  z.strictObject({
    action: z.enum(["type", "paste"]),
    target: target.optional(),
    text,
    ...outcome,
  }),
  z.strictObject({ action: z.literal("fill"), target, text, ...outcome }),
  z.strictObject({ action: z.literal("select"), target, option: z.string().max(2000), ...outcome }),
  z.strictObject({ action: z.literal("press"), key: name, target: target.optional(), opens, ...outcome }),
  z.strictObject({ action: z.enum(["click_at", "double_click_at", "right_click_at"]), ...point, opens, ...outcome }),
  z.strictObject({ action: z.literal("drag"), ...point, to_x: pixel, to_y: pixel, ...outcome }),
  z.strictObject({ action: z.literal("scroll"), direction: z.enum(["up", "down", "top", "bottom"]), ...outcome }),
  z.strictObject({
    action: z.literal("dialog"),
    dismiss: z.boolean().optional(),
    text: z.string().max(2000).optional(),
    ...outcome,
  }),
  z.strictObject({ action: z.enum(["back", "reload"]), ...outcome }),
]);
export type WorkflowStep = z.infer<typeof step>;

const steps = listOf(step, MAX_JOB_STEPS);

export const workflowShape = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).default(1),
  steps: steps.optional().describe("One job. Give this or `jobs`."),
  jobs: listOf(z.strictObject({ name, steps }), MAX_JOBS)
    .optional()
    .describe("Independent jobs, which run side by side. Each starts with `open`."),
  concurrency: z.int().min(1).max(12).default(4).describe("How many jobs run at once."),
  max_tabs: z.int().min(1).max(MAX_TABS).default(12).describe("The most tabs that the jobs may hold open together."),
});
export type Workflow = z.infer<typeof workflowShape>;
export type WorkflowInput = Partial<Workflow>;

type Path = (string | number)[];
type Complain = (path: Path, message: string) => void;

/** Checks a job's tab names, and gives the most tabs that it holds at once. */
function checkTabs(job: WorkflowStep[], path: Path, complain: Complain): number {
  const open = new Set<string | number>();
  let most = 0;
  for (const [place, step] of job.entries()) {
    const opened = step.action === "open" ? (step.tab ?? place) : "opens" in step ? step.opens : undefined;
    if (opened !== undefined) {
      if (open.has(opened)) complain([...path, place], `a tab named "${opened}" is open already`);
      most = Math.max(most, open.add(opened).size);
    } else if ("tab" in step && step.tab !== undefined) {
      if (!open.has(step.tab)) complain([...path, place, "tab"], `no earlier step leaves a tab "${step.tab}" open`);
      if (step.action === "close") open.delete(step.tab);
    }
  }
  return most;
}

function checkPlan({ steps, jobs = [], max_tabs }: Workflow, complain: Complain): void {
  if ((steps === undefined) === (jobs.length === 0)) complain([], "needs either `steps` or `jobs`");
  let tabs = checkTabs(steps ?? [], ["steps"], complain);
  for (const [place, job] of jobs.entries()) {
    const path = ["jobs", place, "steps"];
    tabs += checkTabs(job.steps, path, complain);
    if (job.steps[0]?.action !== "open") complain([...path, 0], "a job must start with `open`, for a tab of its own");
    if (jobs.findIndex(({ name }) => name === job.name) < place) complain(["jobs", place, "name"], "is used twice");
  }
  if (tabs > max_tabs) complain(["max_tabs"], `is ${max_tabs}, but the steps open ${tabs} tabs`);
  if (jobs.flatMap((job) => job.steps).length > MAX_STEPS) complain(["jobs"], `hold more than ${MAX_STEPS} steps`);
}

export const workflow = workflowShape.superRefine(
  (plan, context) => checkPlan(plan, (path, message) => context.addIssue({ code: "custom", path, message })),
  { when: ({ issues }) => issues.length === 0 },
);
