import type { Recipe, RecipeStep } from "../protocol/run/recipe.ts";
import { maskText } from "../text/mask.ts";
import type { Lane } from "./lane.ts";
import { placeholdersIn } from "./mask.ts";

/** What a verified job did, with names in place of values. There is none if it did nothing. */
export function recipeOf(lane: Lane, startUrl: string | undefined): Recipe | undefined {
  const { values, goal, guidance, condition, trail } = lane;
  if (!goal || !condition || trail.length === 0) return undefined;
  return {
    version: 1,
    goal: values.mask(goal),
    guidance: guidance && values.mask(guidance),
    // A URL that holds a credential is not kept, and would not work again.
    start_url: startUrl && maskText(startUrl) === startUrl ? values.maskUrl(startUrl) : undefined,
    completion: values.maskCondition(condition),
    steps: trail,
  };
}

/** The texts of a step that may hold `{{name}}`. */
function templatesOf(step: RecipeStep): string[] {
  if ("message" in step) return [step.message];
  if (!("target" in step)) return [];
  return [step.target.name, step.target.context ?? "", step.action === "select" ? step.option : ""];
}

/** The values that a replay must be given, each with the field that it goes into, if it goes into one. */
export function valuesNeeded({ steps, completion }: Recipe, opening = ""): Map<string, string | undefined> {
  const mentioned = [opening, ...steps.flatMap(templatesOf), completion.text ?? "", completion.url ?? ""].flatMap(
    placeholdersIn,
  );
  const entered = steps.flatMap((step) => (step.action === "enter" ? [[step.value, step.target.name] as const] : []));
  return new Map<string, string | undefined>([...mentioned.map((name) => [name, undefined] as const), ...entered]);
}
