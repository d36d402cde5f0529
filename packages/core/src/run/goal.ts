import type { ActionRule } from "../protocol/run/request.ts";
import { type Directions, GOAL_STEPS, type Job } from "./job.ts";
import type { Lane } from "./lane.ts";
import { assertProvable, pursue } from "./pursue.ts";

/** Points a lane at a goal. */
export function aim(lane: Lane, goal: string): void {
  lane.goal = goal;
  lane.wanted = [goal, lane.guidance].join(" ").trim();
  lane.values.quote(goal);
}

export class GoalJob implements Job {
  #rules?: ActionRule[];

  constructor(
    readonly lane: Lane,
    readonly goal: string,
  ) {}

  get budget(): number {
    return GOAL_STEPS + this.lane.values.pending.filter(({ quoted }) => !quoted).length;
  }

  direct({ guidance, condition, rules }: Directions): void {
    const { lane } = this;
    lane.guidance = guidance ?? lane.guidance;
    lane.condition = condition ?? lane.condition;
    this.#rules = rules ?? this.#rules;
    aim(lane, this.goal);
    if (this.#rules) lane.wanted = this.#rules.map(({ name }) => name).join(" ");
  }

  async work(): Promise<boolean> {
    if (this.lane.trail.length === 0) await assertProvable(this.lane);
    return pursue(this.lane, { rules: this.#rules });
  }
}
