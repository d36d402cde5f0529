import type { Choice, Decider, Decision } from "../decide/decider.ts";
import { NO_USAGE } from "../jev/usage.ts";
import type { CallOptions } from "../protocol/rpc/peer.ts";
import type { RunOrder } from "../protocol/run/request.ts";
import type { RunStep, Timing } from "../protocol/run/result.ts";
import type { Browser } from "./browser.ts";
import { Stop } from "./stop.ts";

const DEFAULT_SECONDS = 90;
const DEFAULT_CONFIDENCE = 0.7;
/** How long an action that is under way may go on after a pause, and after the time budget. */
const GRACE_MS = { pause: 15_000, budget: 1000 };

export interface StepDetail {
  goal?: string;
  url?: string;
  effect?: string;
  /** The last answer that led to the step. */
  decided?: Decision | Choice;
}

/** What one call lends a run. A resumed run gets its own. */
export interface Means extends CallOptions {
  browser: Browser;
  decider: Decider;
  /** Asked just before each action. It gives the user's lowest confidence, or throws if nothing may be done. */
  clearance?(signal: AbortSignal): Promise<number>;
  /** Hears of each finished step. */
  onStep?(step: RunStep, detail: StepDetail): void;
}

export function noTime(): Timing {
  return { observe_ms: 0, decide_ms: 0, act_ms: 0, wait_ms: 0 };
}

/** One call's part of a run: its means, and the signals that end it. */
export class Leg {
  /** Ends looking, deciding and waiting, which can be cut off at any point. */
  readonly signal: AbortSignal;
  /** Ends an action, a little later, since one that is cut off has an unknown outcome. */
  readonly actionSignal: AbortSignal;
  readonly #timers: ReturnType<typeof setTimeout>[] = [];

  constructor(
    readonly means: Means,
    millisecondsLeft: number,
    pauseAfter = Infinity,
  ) {
    const [limit, grace, stop] =
      pauseAfter < millisecondsLeft
        ? [pauseAfter, GRACE_MS.pause, new Stop("paused", "The run paused, so that the call does not time out.")]
        : [millisecondsLeft, GRACE_MS.budget, new Stop("time_budget", "The time budget is used up.")];
    this.signal = this.#after(limit, stop);
    this.actionSignal = this.#after(limit + grace, stop);
  }

  end(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #after(milliseconds: number, stop: Stop): AbortSignal {
    const deadline = new AbortController();
    this.#timers.push(setTimeout(() => deadline.abort(stop), milliseconds));
    return this.means.signal ? AbortSignal.any([this.means.signal, deadline.signal]) : deadline.signal;
  }
}

/** What all the jobs of a run share: the steps, the accounts and the budgets. It outlives a call. */
export class Course {
  readonly steps: RunStep[] = [];
  readonly timing = noTime();
  usage = NO_USAGE;
  model: string | null = null;
  assessment?: number;
  elapsed = 0;
  leg!: Leg;
  #order: RunOrder = {};
  #stepLimit = 0;
  #timeLimit = 0;

  /** Starts a call. A budget carries on from the last call, unless it is given anew or is used up. */
  begin(means: Means, order: RunOrder, defaultSteps: number, outOfTime: boolean): void {
    const { max_steps, total_timeout_s, min_confidence, pause_after_s } = this.#order;
    this.#order = {
      max_steps: order.max_steps ?? max_steps,
      total_timeout_s: order.total_timeout_s ?? total_timeout_s,
      min_confidence: order.min_confidence ?? min_confidence,
      pause_after_s: order.pause_after_s ?? pause_after_s,
    };
    if (order.max_steps || this.steps.length >= this.#stepLimit)
      this.#stepLimit = this.steps.length + (this.#order.max_steps ?? defaultSteps);
    if (order.total_timeout_s || outOfTime || this.elapsed >= this.#timeLimit)
      this.#timeLimit = this.elapsed + (this.#order.total_timeout_s ?? DEFAULT_SECONDS) * 1000;
    this.leg = new Leg(means, this.#timeLimit - this.elapsed, (this.#order.pause_after_s ?? Infinity) * 1000);
  }

  assertStepLeft(): void {
    this.leg.signal.throwIfAborted();
    if (this.steps.length >= this.#stepLimit) throw new Stop("step_budget", "The step budget is used up.");
  }

  /** The confidence that a step needs now: the higher of the user's and the caller's. */
  async threshold(): Promise<number> {
    const callers = this.#order.min_confidence;
    const users = await this.leg.means.clearance?.(this.leg.signal);
    return users === undefined ? (callers ?? DEFAULT_CONFIDENCE) : Math.max(users, callers ?? 0);
  }
}
