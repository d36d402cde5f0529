import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { type Recipe, recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import { type RunOrder, runOrder } from "../../../packages/core/src/protocol/run/request.ts";
import { checkRequest } from "../../../packages/core/src/run/order.ts";
import { Run } from "../../../packages/core/src/run/run.ts";
import type { LoopInput, LoopOptions, LoopResult } from "../client/loop.ts";

function orderOf(input: LoopInput): RunOrder {
  return parse(runOrder, input, "The input of runLoop");
}

async function go(run: Run, order: RunOrder, options: LoopOptions): Promise<LoopResult> {
  return {
    ...(await run.go(options, order)),
    // The signal of one call must not end the next.
    resume: async (more = {}, changed = {}) => go(run, orderOf(more), { ...options, signal: undefined, ...changed }),
    toRecipe: () => run.recipe,
  };
}

export function startLoop(
  { recipe: given, ...input }: LoopInput & { recipe?: Recipe },
  options: LoopOptions,
): Promise<LoopResult> {
  const order = orderOf(input);
  checkRequest({ ...order, recipe: given && "given" });
  return go(new Run(order, given && parse(recipe, given, "The recipe")), order, options);
}
