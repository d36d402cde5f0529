import type { Accounting, Choice, Decider, Decision, PastStep, Row } from "../decide/decider.ts";
import { addUsage, NO_USAGE } from "../jev/usage.ts";
import { hasCode, JevtabError } from "../protocol/errors.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Condition } from "../protocol/run/condition.ts";
import type { RecipeStep } from "../protocol/run/recipe.ts";
import type { RunCandidate, RunStep, Timing } from "../protocol/run/result.ts";
import { abortable, sleep, stopwatch, tenths } from "../time.ts";
import type { Browser, BrowserCall, Look } from "./browser.ts";
import { Changes } from "./changes.ts";
import { type Course, noTime, type StepDetail } from "./course.ts";
import { Headway } from "./headway.ts";
import type { Move } from "./move.ts";
import { isSameUrl } from "./url.ts";
import { Values } from "./values.ts";
import { progressOf } from "./words.ts";

/** Limit: how long a run waits for a page to answer an action, in milliseconds. */
export const PATIENCE_MS = 3000;
const POLL_MS = { first: 15, longest: 120 };
const HISTORY_KEPT = 30;

type Question<T> = (decider: Decider, signal: AbortSignal) => Promise<T>;

/** One job's view of the browser: its tab, its latest table, its values, and what it has done. */
export class Lane {
  readonly values = new Values();
  readonly changes = new Changes();
  readonly headway = new Headway();
  /** What was done, as a recipe would hold it. */
  readonly trail: RecipeStep[] = [];
  history: PastStep[] = [];
  candidates: RunCandidate[] = [];
  tab?: string;
  goal?: string;
  guidance?: string;
  /** What ends the work in hand. Every wait watches for it. */
  condition?: Condition;
  /** Words for the off-screen elements that the next table should hold. */
  wanted?: string;
  /** The move that waits for the user's approval. */
  held?: Move;
  /** The latest table. It is not `fresh` once something was done that it does not show. */
  seen?: Observation;
  fresh = false;

  #account = { timing: noTime(), usage: NO_USAGE, decided: undefined as StepDetail["decided"] };
  #checked?: { page: Observation; condition: Condition; holds: boolean };

  constructor(
    readonly course: Course,
    readonly name?: string,
  ) {}

  get browser(): Browser {
    return this.course.leg.means.browser;
  }

  get call(): BrowserCall {
    return { tab: this.tab, signal: this.course.leg.signal };
  }

  get lookFor(): Look {
    return { shortlist: this.wanted, fields: this.values.all.length > 0, guards: true };
  }

  /** Charges the time of `work` to the run and to the step in hand. A browser need not heed the signal itself. */
  async timed<T>(kind: keyof Timing, work: () => Promise<T>, signal = this.call.signal): Promise<T> {
    signal.throwIfAborted();
    const elapsed = stopwatch();
    try {
      return await abortable(work(), signal);
    } finally {
      const spent = elapsed();
      for (const timing of [this.course.timing, this.#account.timing]) timing[kind] = tenths(timing[kind] + spent);
    }
  }

  see(page: Observation): Observation {
    [this.seen, this.tab, this.fresh] = [page, page.tab, true];
    return page;
  }

  async look(kind: keyof Timing = "observe_ms"): Promise<Observation> {
    return this.see(await this.timed(kind, () => this.browser.observe(this.lookFor, this.call)));
  }

  /** The whole page's table, for one search. It is too large to keep, or to hand back. */
  survey(): Promise<Observation> {
    return this.browser.observe({ scope: "page" }, this.call);
  }

  /** The table as it is now, which the last action may have brought already. */
  async page(): Promise<Observation> {
    return this.fresh && this.seen ? this.seen : this.look();
  }

  async ask<T extends Decision | Choice>(question: Question<T>): Promise<T> {
    this.course.assertStepLeft();
    const answer = await this.consult(question);
    this.#account.decided = answer;
    return answer;
  }

  /** As `ask`, for a question that leads to no step. */
  async consult<T extends Accounting>(question: Question<T>): Promise<T> {
    const answer = await this.timed("decide_ms", () => question(this.course.leg.means.decider, this.call.signal));
    this.course.model = answer.model;
    this.course.usage = addUsage(this.course.usage, answer.usage);
    this.#account.usage = addUsage(this.#account.usage, answer.usage);
    return answer;
  }

  offer(ranked: { element: Row; probability: number }[]): void {
    this.candidates = ranked.slice(0, 5).map(({ element, probability }) => {
      const { ref, role, label } = this.seen?.elements.find(({ ref }) => ref === element.ref) ?? element;
      return { ref, role, label, probability };
    });
  }

  /** Whether the condition holds on the page as it is now. */
  async holds(kind: keyof Timing = "observe_ms"): Promise<boolean> {
    const { condition } = this;
    if (!condition) return false;
    const page = await this.page();
    if (this.#checked?.page !== page || this.#checked.condition !== condition)
      this.#checked = { page, condition, holds: await this.#check(condition, page, kind) };
    return this.#checked.holds;
  }

  /** Looks again and again, until `test` passes or the time is up. */
  async waitFor(test: (page: Observation) => boolean | Promise<boolean>, patience = PATIENCE_MS): Promise<boolean> {
    const elapsed = stopwatch();
    let page = await this.page();
    for (let pause = POLL_MS.first; !(await test(page)); pause = Math.min(pause * 2, POLL_MS.longest)) {
      if (elapsed() >= patience) return false;
      await this.timed("wait_ms", () => sleep(pause, this.call.signal));
      page = await this.look("wait_ms");
    }
    return true;
  }

  remember(past: PastStep): void {
    this.history = [...this.history, past].slice(-HISTORY_KEPT);
  }

  /** Takes a step from the budget. Its `timing` goes on growing until `endStep`. */
  beginStep({ operation, target, value, confidence }: Omit<Move, "action">): RunStep {
    this.course.assertStepLeft();
    const step: RunStep = {
      step: this.course.steps.length + 1,
      job: this.name,
      operation,
      choice_id: target?.ref ?? operation,
      role: target?.role,
      label: target?.label,
      value,
      confidence: confidence ?? null,
      decision_ms: 0,
      executed: false,
      execution_state: "not_started",
      page_changed: false,
      elapsed_ms: 0,
      timing: this.#account.timing,
      usage: NO_USAGE,
    };
    this.course.steps.push(step);
    return step;
  }

  endStep(step: RunStep, effect?: string): void {
    const { timing, usage, decided } = this.#account;
    const elapsed_ms = tenths(Object.values(timing).reduce((sum, part) => sum + part));
    Object.assign(step, { usage, decision_ms: timing.decide_ms, elapsed_ms });
    this.#account = { timing: noTime(), usage: NO_USAGE, decided: undefined };
    const { onProgress, onStep } = this.course.leg.means;
    onProgress?.(progressOf(step));
    onStep?.(step, { goal: this.goal && this.values.mask(this.goal), url: this.seen?.url, effect, decided });
  }

  /** Records a decision that is not carried out. */
  pass(move: Omit<Move, "action">, note?: string): void {
    this.endStep(Object.assign(this.beginStep(move), { note }));
  }

  async #check({ text, url }: Condition, page: Observation, kind: keyof Timing): Promise<boolean> {
    if (url !== undefined && !isSameUrl(page.url, this.values.unmaskUrl(url))) return false;
    if (text === undefined) return true;
    if (page.dialog) return false;
    const wanted = this.values.unmask(text);
    if (wanted.trim() === "")
      throw new JevtabError("bad_input", `The completion text "${text}" is blank with these values.`);
    return this.timed(kind, () => this.browser.hasText(wanted, this.call)).catch((thrown) => {
      // A page that is being replaced shows nothing yet.
      if (hasCode(thrown, "page_changed", "dialog_open")) return false;
      throw thrown;
    });
  }
}
