import pLimit from "p-limit";
import { JevtabError } from "../protocol/errors.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Recipe } from "../protocol/run/recipe.ts";
import type { RunOrder } from "../protocol/run/request.ts";
import type { Ending, JobResult, RunResult } from "../protocol/run/result.ts";
import { stopwatch } from "../time.ts";
import { assess } from "./assess.ts";
import { Course, type Means } from "./course.ts";
import { GoalJob } from "./goal.ts";
import type { Job } from "./job.ts";
import { Lane } from "./lane.ts";
import { perform } from "./move.ts";
import { openTab } from "./open.ts";
import { recipeOf } from "./recipe.ts";
import { ReplayJob } from "./replay.ts";
import { valuesOf } from "./rules.ts";
import { endingOf, Stop } from "./stop.ts";
import { reportFields } from "./validation.ts";
import { WorkflowJob } from "./workflow.ts";

function jobsOf(course: Course, { goal = "", workflow }: RunOrder, recipe?: Recipe): Job[] {
  if (recipe) return [new ReplayJob(new Lane(course), recipe)];
  if (!workflow) return [new GoalJob(new Lane(course), goal)];
  const plans = workflow.jobs ?? [{ name: undefined, steps: workflow.steps ?? [] }];
  return plans.map(({ name, steps }) => new WorkflowJob(new Lane(course, name), steps));
}

/** A table for the caller, without what only the loop needs. */
function handedBack(page: Observation): Observation {
  return { ...page, elements: page.elements.map(({ guard: _, ...element }) => element) };
}

/** A goal, a replay or a workflow, from its first call to its last. Each `go` works until the next stop. */
export class Run {
  readonly id = `run-${crypto.randomUUID().slice(0, 8)}`;
  readonly #course = new Course();
  readonly #jobs: Job[];
  readonly #endings = new Map<Job, Ending>();
  readonly #concurrency: number;
  #url?: string;
  #startUrl?: string;
  #assess = false;
  #assessment?: number;
  #isGoing = false;

  constructor(order: RunOrder, recipe?: Recipe) {
    this.#jobs = jobsOf(this.#course, order, recipe);
    this.#concurrency = order.workflow?.concurrency ?? 1;
    this.#url = order.url;
    for (const { lane } of this.#jobs) lane.tab = order.tab;
  }

  get replay(): ReplayJob | undefined {
    return this.#jobs.find((job) => job instanceof ReplayJob);
  }

  /** The run as a recipe, once it is verified. */
  get recipe(): Recipe | undefined {
    const [job] = this.#jobs;
    const isVerified = job && this.#endings.get(job)?.status === "verified";
    return isVerified ? recipeOf(job.lane, this.#startUrl) : undefined;
  }

  async go(means: Means, order: RunOrder): Promise<RunResult> {
    if (this.#isGoing)
      throw new JevtabError("bad_input", `${this.id} is still running.`, { fix: "Wait for its result." });
    const course = this.#course;
    const jobs = this.#jobs.filter((job) => this.#endings.get(job)?.status !== "verified");
    for (const job of jobs) this.#direct(job, order);
    this.#assess = order.assess ?? this.#assess;
    const outOfTime = [...this.#endings.values()].some(({ status }) => status === "time_budget");
    const budget = jobs.reduce((sum, job) => sum + job.budget, 0);
    course.begin(means, order, budget, outOfTime);
    const elapsed = stopwatch();
    this.#isGoing = true;
    try {
      await pLimit(this.#concurrency).map(jobs, async (job) => this.#endings.set(job, await this.#work(job)));
    } finally {
      this.#isGoing = false;
      course.leg.end();
      course.elapsed += elapsed();
    }
    return this.#result(means);
  }

  #direct(job: Job, order: RunOrder): void {
    const { values, secrets, guidance, origins, completion_text: text, completion_url: url } = order;
    const { lane } = job;
    const rules = order.action_rules?.length ? order.action_rules : undefined;
    const hasNewValues = lane.values.give({ ...valuesOf(rules), ...values }, secrets);
    // The move that waits for approval was chosen without what the caller has now added.
    if (hasNewValues) lane.held = undefined;
    lane.headway.resume(hasNewValues);
    lane.fresh = false;
    job.direct({ guidance, rules, origins, condition: text || url ? { text, url } : undefined });
  }

  async #work(job: Job): Promise<Ending> {
    const { lane } = job;
    let ending: Ending;
    try {
      await this.#prepare(lane);
      const verified = await job.work();
      if (this.#assess) await assess(lane, (probability) => (this.#assessment = probability));
      const reason = verified
        ? "The completion condition holds."
        : "Nothing is left to do, but no condition proves it.";
      ending = new Stop(verified ? "verified" : "done_unverified", reason).ending;
    } catch (thrown) {
      // A call that could not even look at its page has failed, and there is nothing to resume.
      const hasBegun = lane.seen || this.#course.steps.length > 0 || this.#endings.size > 0 || this.#jobs.length > 1;
      if (!hasBegun && !(thrown instanceof Stop) && !lane.call.signal.aborted) throw thrown;
      ending = endingOf(lane.call.signal.aborted && !(thrown instanceof Stop) ? lane.call.signal.reason : thrown);
    }
    const invalid = ending.status === "verified" ? [] : (lane.seen?.elements ?? []).filter(({ message }) => message);
    const fields = ending.fields ?? (invalid.length > 0 ? reportFields(lane, invalid) : undefined);
    return { ...ending, fields, tab: lane.tab, url: lane.seen?.url };
  }

  /** Opens the first page, or makes the move that the user was asked about. */
  async #prepare(lane: Lane): Promise<void> {
    if (this.#url) await openTab(lane, lane.values.unmaskUrl(this.#url));
    this.#url = undefined;
    if (lane.goal) this.#startUrl ??= (await lane.page()).url;
    const { held } = lane;
    lane.held = undefined;
    if (!held || (await lane.holds())) return;
    await lane.page();
    await perform(lane, held);
  }

  #result({ decider }: Means): RunResult {
    const { steps, timing, usage, model, elapsed } = this.#course;
    const endings = this.#jobs.map((job) => ({ job, ending: this.#endings.get(job) as Ending }));
    // The run stands where its worst job does. A pause comes first, so that the caller finishes the others.
    const rank = ({ ending }: { ending: Ending }): number =>
      ["paused", "", "done_unverified", "verified"].indexOf(ending.status);
    const order = (entry: { ending: Ending }): number => (rank(entry) < 0 ? 1 : rank(entry));
    const { job, ending } = endings.reduce((worst, entry) => (order(entry) < order(worst) ? entry : worst));
    const { name, seen, fresh, candidates } = job.lane;
    const isUnused = (value: string): boolean => this.#jobs.every(({ lane }) => !lane.values.named(value)?.field);
    const unused = job.lane.values.all.filter(({ name, quoted }) => !quoted && isUnused(name)).map(({ name }) => name);
    const jobs = endings.flatMap(({ job, ending }): JobResult[] =>
      job instanceof WorkflowJob
        ? [{ name: job.lane.name ?? "main", ...ending, completed: job.completed, tabs: Object.fromEntries(job.tabs) }]
        : [],
    );
    const verified = ending.status === "verified";
    return structuredClone({
      ...ending,
      reason: name && !verified ? `Job "${name}": ${ending.reason}` : ending.reason,
      verified,
      run_id: this.id,
      steps,
      elapsed_ms: Math.round(elapsed * 10) / 10,
      timing,
      usage,
      provider: decider.provider,
      model,
      assessment: this.#assessment,
      unused_values: unused.length > 0 ? unused : undefined,
      jobs: jobs.length > 0 ? jobs : undefined,
      candidates: verified ? [] : candidates,
      observation: seen && fresh ? handedBack(seen) : undefined,
    });
  }
}
