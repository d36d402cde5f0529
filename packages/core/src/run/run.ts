import pLimit from "p-limit";
import { hasCode, JevtabError } from "../protocol/errors.ts";
import type { Recipe } from "../protocol/run/recipe.ts";
import type { RunOrder } from "../protocol/run/request.ts";
import type { Ending, RunResult } from "../protocol/run/result.ts";
import { stopwatch, tenths } from "../time.ts";
import { assess } from "./assess.ts";
import { Course, type Means } from "./course.ts";
import { GoalJob } from "./goal.ts";
import type { Job } from "./job.ts";
import { Lane } from "./lane.ts";
import { perform } from "./move.ts";
import { openTab } from "./open.ts";
import { outcomeOf, withPlace } from "./outcome.ts";
import { recipeOf } from "./recipe.ts";
import { ReplayJob } from "./replay.ts";
import { valuesOf } from "./rules.ts";
import { endingOf, Stop } from "./stop.ts";
import { WorkflowJob } from "./workflow.ts";

function jobsOf(course: Course, { goal = "", workflow }: RunOrder, recipe?: Recipe): Job[] {
  if (recipe) return [new ReplayJob(new Lane(course), recipe)];
  if (!workflow) return [new GoalJob(new Lane(course), goal)];
  const plans = workflow.jobs ?? [{ name: undefined, steps: workflow.steps ?? [] }];
  return plans.map(({ name, steps }) => new WorkflowJob(new Lane(course, name), steps));
}

/** A goal, a replay or a workflow, from its first call to its last. Each `go` works until the next stop. */
export class Run {
  readonly id = `run-${crypto.randomUUID().slice(0, 8)}`;
  readonly #course = new Course();
  readonly #jobs: Job[];
  readonly #endings = new Map<Job, Ending>();
  readonly #concurrency: number;
  /** The page that is still to be opened. */
  #url?: string;
  #startUrl?: string;
  #guidance?: string;
  #assess = false;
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
    if (!job || job instanceof WorkflowJob || this.#endings.get(job)?.status !== "verified") return undefined;
    return recipeOf(job.lane, this.#startUrl);
  }

  async go(means: Means, order: RunOrder): Promise<RunResult> {
    if (this.#isGoing)
      throw new JevtabError("bad_input", `${this.id} is still running.`, { fix: "Wait for its result." });
    const course = this.#course;
    const unfinished = this.#jobs.filter((job) => this.#endings.get(job)?.status !== "verified");
    for (const job of unfinished) this.#direct(job, order);
    this.#guidance = order.guidance ?? this.#guidance;
    this.#assess = order.assess ?? this.#assess;
    const outOfTime = [...this.#endings.values()].some(({ status }) => status === "time_budget");
    const budget = unfinished.reduce((sum, job) => sum + job.budget, 0);
    course.begin(means, order, budget, outOfTime);

    const clock = stopwatch();
    this.#isGoing = true;
    const ended = await pLimit(this.#concurrency)
      .map(this.#jobs, async (job) => {
        const earlier = this.#endings.get(job);
        const ending = earlier?.status === "verified" ? earlier : await withPlace(job.lane, await this.#work(job));
        this.#endings.set(job, ending);
        return { job, ending };
      })
      .finally(() => {
        this.#isGoing = false;
        course.leg.end();
        course.elapsed = tenths(course.elapsed + clock());
      });

    const { steps, elapsed: elapsed_ms, timing, usage, model, assessment } = course;
    const { candidates, observation, ...outcome } = outcomeOf(ended);
    const accounts = { elapsed_ms, timing, usage, provider: means.decider.provider, model, assessment };
    // A later call goes on changing the steps and the accounts.
    return { ...outcome, run_id: this.id, ...structuredClone({ ...accounts, steps }), candidates, observation };
  }

  #direct(job: Job, order: RunOrder): void {
    const { values, secrets, guidance, origins, completion_text: text, completion_url: url } = order;
    const { lane } = job;
    const rules = order.action_rules?.length ? order.action_rules : undefined;
    const hasNewValues = lane.values.give({ ...valuesOf(rules), ...values }, secrets);
    // The move that waits for approval was chosen without what the caller has now added.
    if (hasNewValues || (guidance && guidance !== this.#guidance)) lane.held = undefined;
    lane.headway.resume(hasNewValues);
    lane.fresh = false;
    job.direct({ guidance, rules, origins, condition: text || url ? { text, url } : undefined });
  }

  async #work(job: Job): Promise<Ending> {
    const { lane } = job;
    try {
      await this.#arrive(lane);
      const { held } = lane;
      lane.held = undefined;
      if (held && !(await lane.holds())) await perform(lane, held);
      const verified = await job.work();
      if (this.#assess) await assess(lane);
      if (verified) return new Stop("verified", "The completion condition holds.").ending;
      return new Stop("done_unverified", "Nothing is left to do, but no condition proves it.").ending;
    } catch (thrown) {
      const { signal } = lane.call;
      if (thrown instanceof Stop || signal.aborted) return endingOf(thrown instanceof Stop ? thrown : signal.reason);
      // A call that could not even look at its page has failed, and there is nothing to resume.
      const hasBegun = lane.seen || lane.course.steps.length > 0 || this.#endings.size > 0 || this.#jobs.length > 1;
      if (!hasBegun) throw thrown;
      return endingOf(thrown);
    }
  }

  /** Opens the page that the caller named. A replay in a task with no tab opens the one where its recipe began. */
  async #arrive(lane: Lane): Promise<void> {
    const open = (url: string): Promise<string> => openTab(lane, lane.values.unmaskUrl(url));
    if (this.#url) await open(this.#url);
    this.#url = undefined;
    if (!lane.goal) return;
    const page = await lane.page().catch(async (thrown) => {
      const { replay } = this;
      if (!replay?.recipe.start_url || !hasCode(thrown, "no_tab")) throw thrown;
      replay.assertValues(replay.recipe.start_url);
      await open(replay.recipe.start_url);
      return lane.page();
    });
    this.#startUrl ??= page.url;
  }
}
