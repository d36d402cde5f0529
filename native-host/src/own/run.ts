import { messageOf } from "../../../packages/core/src/protocol/errors.ts";
import type { runMethods } from "../../../packages/core/src/protocol/methods/run.ts";
import { valuesNeeded } from "../../../packages/core/src/run/recipe.ts";
import { pathOf, readRecipe, recipeFiles, removeRecipe } from "../recipes/store.ts";
import type { OwnHandlers } from "./context.ts";

export const runHandlers: OwnHandlers<typeof runMethods> = {
  async recipeList() {
    const recipes = [];
    for (const [name, path] of await recipeFiles()) {
      const summary = await readRecipe(path).then(
        (recipe) => ({ goal: recipe.goal, steps: recipe.steps.length, values: [...valuesNeeded(recipe).keys()] }),
        (thrown) => ({ fault: messageOf(thrown) }),
      );
      recipes.push({ name, ...summary });
    }
    return { status: "ok", recipes };
  },

  async recipeShow({ name }) {
    const path = await pathOf(name);
    return { status: "ok", name, path, recipe: await readRecipe(path) };
  },

  async recipeRemove({ name }) {
    await removeRecipe(name);
    return { status: "ok", removed: name };
  },
};
