import type { Recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import { type RunRequest, runRequest } from "../../../packages/core/src/protocol/run/request.ts";
import { checkRequest } from "../../../packages/core/src/run/order.ts";
import { assertNameFree, pathOf, readRecipe } from "../recipes/store.ts";

/** Refuses all that can be known to be wrong before anything runs, and gives the recipe that is to be replayed. */
export async function preflight(request: RunRequest): Promise<Recipe | undefined> {
  checkRequest(request);
  const { recipe, resume, save_as, force } = request;
  if (save_as && !force) await assertNameFree(save_as);
  return recipe && !resume ? readRecipe(await pathOf(recipe)) : undefined;
}

/** The same checks in a caller's process. Its input is known to be valid, but a workflow may still be a path. */
export async function preflightAlone({ profile_id: _, workflow, ...input }: Record<string, unknown>): Promise<void> {
  if (workflow === undefined) await preflight(runRequest.parse(input));
}
