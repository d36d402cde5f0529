import type { Decider } from "../../../packages/core/src/decide/decider.ts";
import type { Input } from "../../../packages/core/src/protocol/methods/index.ts";
import type { Recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import type { RunOrder } from "../../../packages/core/src/protocol/run/request.ts";
import type { RunResult } from "../../../packages/core/src/protocol/run/result.ts";
import type { Means } from "../../../packages/core/src/run/course.ts";
import type { ModelChoice } from "../jev/model.ts";

// The deciders and the loop, for programs that bring their own browser tool. Each loads its code at its first use.

export type { Decider, Decision, Situation } from "../../../packages/core/src/decide/decider.ts";
export type { Recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
export type { RunResult, RunStatus, RunStep } from "../../../packages/core/src/protocol/run/result.ts";
export type { WorkflowInput as Workflow } from "../../../packages/core/src/protocol/run/workflow.ts";
export type { Acted, Action, Browser, BrowserCall, Look } from "../../../packages/core/src/run/browser.ts";

export type LoopInput = Pick<Input<"run">, keyof RunOrder>;
export type LoopOptions = Pick<Means, "browser" | "decider" | "signal" | "onProgress">;

export interface LoopResult extends RunResult {
  /** Goes on from where the run stopped, with whatever `more` adds. */
  resume(more?: LoopInput, options?: Partial<LoopOptions>): Promise<LoopResult>;
  /** The run as a recipe, if it is verified. */
  toRecipe(): Recipe | undefined;
}

function deciderFor(choice: ModelChoice & Pick<Decider, "provider">): Decider {
  let loading: Promise<Decider> | undefined;
  function load(): Promise<Decider> {
    loading ??= import("../jev/model.ts").then(({ ownModel }) => ownModel(choice).decider);
    return loading;
  }
  return {
    provider: choice.provider,
    decide: async (situation, signal) => (await load()).decide(situation, signal),
    choose: async (choosing, signal) => (await load()).choose(choosing, signal),
    assess: async (situation, signal) => (await load()).assess(situation, signal),
  };
}

/** Jev, with the key that `jevtab decide` would use. */
export function jevDecider(options: Omit<ModelChoice, "provider"> = {}): Decider {
  return deciderFor({ ...options, provider: "jev" });
}

/** The embedded word matcher, which needs no key and no network. */
export function localDecider(): Decider {
  return deciderFor({ provider: "local" });
}

/** Carries out a goal, a workflow or a recipe in any browser. The popup's switch, grants and approvals do not apply. */
export async function runLoop(input: LoopInput & { recipe?: Recipe }, options: LoopOptions): Promise<LoopResult> {
  return (await import("../run/standalone.ts")).startLoop(input, options);
}
