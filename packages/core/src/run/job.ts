import type { Condition } from "../protocol/run/condition.ts";
import type { ActionRule } from "../protocol/run/request.ts";
import type { Lane } from "./lane.ts";

/** What a caller may change about a job as it starts or resumes. */
export interface Directions {
  guidance?: string;
  condition?: Condition;
  rules?: ActionRule[];
  origins?: string[];
}

/** A goal, a replay or a workflow's steps. It keeps its own place, so that `work` can be called again after a stop. */
export interface Job {
  readonly lane: Lane;
  /** The steps that it may take if the caller sets no budget. */
  readonly budget: number;
  direct(directions: Directions): void;
  /** Says whether the end was verified. Any other end is a thrown `Stop`. */
  work(): Promise<boolean>;
}

/** The steps that one goal may take by default, apart from entering values. */
export const GOAL_STEPS = 12;
