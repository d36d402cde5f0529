import * as z from "zod";
import { goal } from "../fields.ts";
import { condition, httpUrl } from "./condition.ts";
import { valueName } from "./values.ts";

/** Limit: the most steps in one run, and so in a recipe or a workflow. */
export const MAX_STEPS = 500;

/** A name is also a file's name, so it is the same in any letter case. */
export const recipeName = z
  .string()
  .max(64)
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u, "may hold only letters, digits, - and _")
  .toLowerCase()
  .meta({ placeholder: "NAME" });

/** Refuses a long list by its length, before any item is looked at. */
export function listOf<S extends z.ZodType>(item: S, most: number) {
  return z.preprocess(
    (list) => (Array.isArray(list) && list.length > most ? Array(most + 1).fill(list[0]) : list),
    z.array(item).min(1).max(most),
  );
}

const words = z.string().max(2000);

const target = z.strictObject({
  role: z.string().min(1).max(64),
  name: words,
  context: words.optional(),
  /** Others had the same role and name, so only the context says which one was meant. */
  twin: z.boolean().optional(),
  /** The origin of the target's frame, where that is not the top frame. */
  frame: httpUrl.optional(),
});
export type Target = z.infer<typeof target>;

const common = { origin: httpUrl, approval: z.boolean() };

const recipeStep = z.discriminatedUnion("action", [
  z.strictObject({ action: z.literal("enter"), target, value: valueName, secret: z.boolean().optional(), ...common }),
  z.strictObject({ action: z.enum(["click", "focus", "press_enter"]), target, ...common }),
  z.strictObject({ action: z.literal("select"), target, option: words, ...common }),
  z.strictObject({ action: z.enum(["scroll_down", "scroll_up"]), ...common }),
  z.strictObject({ action: z.enum(["accept", "dismiss"]), message: words, ...common }),
]);
export type RecipeStep = z.infer<typeof recipeStep>;

/** A verified run, as it is stored. Its texts hold `{{name}}` in place of each value. */
export const recipe = z.strictObject({
  version: z.literal(1),
  goal,
  guidance: goal.optional(),
  start_url: httpUrl.optional(),
  completion: condition,
  steps: listOf(recipeStep, MAX_STEPS),
});
export type Recipe = z.infer<typeof recipe>;
