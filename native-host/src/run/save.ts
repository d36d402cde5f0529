import { messageOf } from "../../../packages/core/src/protocol/errors.ts";
import type { RunResult } from "../../../packages/core/src/protocol/run/result.ts";
import { saveRecipe } from "../recipes/store.ts";
import type { KeptRun } from "./kept.ts";

/** Stores a verified run under the name that was asked for, or a repair under its recipe's own. */
export async function saveOutcome(kept: KeptRun, { verified }: RunResult): Promise<RunResult["recipe"]> {
  const { run, source, save_as, force } = kept;
  const name = save_as ?? source?.name;
  if (!name) return undefined;
  const { repaired = false, moved = false } = run.replay ?? {};
  const unsaved = (note?: string): RunResult["recipe"] => ({ name, saved: false, repaired, note });
  const { recipe } = run;
  if (!save_as && !repaired) return unsaved();
  if (!recipe) return unsaved(verified ? "Only a goal that took at least one step is saved." : undefined);
  if (!save_as && moved) return unsaved("A repair on another origin is saved only with save_as.");

  try {
    if (save_as) await saveRecipe(name, recipe, force);
    else if (source) await saveRecipe(name, { ...source.recipe, steps: recipe.steps }, source.recipe);
  } catch (thrown) {
    // The job itself is done, and its result must not be lost.
    return unsaved(`${messageOf(thrown)} Resume the run with save_as to save it.`);
  }
  [kept.save_as, kept.source] = [undefined, undefined];
  return { name, saved: true, repaired };
}
