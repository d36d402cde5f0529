import { readdir, rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { type Recipe, recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import { statePath } from "../store/home.ts";
import { withLock, writeRecord } from "../store/records.ts";
import { readJson } from "../store/text-file.ts";

const NAMES_SHOWN = 30;

/** Each recipe's file by its name. A file that was copied in may have its name in any letter case. */
export async function recipeFiles(): Promise<Map<string, string>> {
  const files = await readdir(statePath("recipes")).catch((thrown: NodeJS.ErrnoException) => {
    if (thrown.code === "ENOENT") return [];
    throw new JevtabError("storage_failed", `The recipes cannot be listed. ${thrown.message}`);
  });
  const named = files.filter((file) => /\.json$/i.test(file)).sort();
  return new Map(named.map((file) => [file.slice(0, -".json".length).toLowerCase(), statePath("recipes", file)]));
}

export async function pathOf(name: string): Promise<string> {
  const files = await recipeFiles();
  const path = files.get(name);
  if (path) return path;
  const names = [...files.keys()];
  const listed = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  throw new JevtabError(
    "not_found",
    `There is no recipe "${name}". ${listed ? `Saved: ${listed}.` : "None is saved."}`,
    {
      fix: "Use a saved recipe, or save a verified run with --save-as.",
      details: { recipes: names },
    },
  );
}

/** People edit recipes, so a fault in one is bad input, with its place. */
export async function readRecipe(path: string): Promise<Recipe> {
  return parse(recipe, await readJson(path), `The recipe ${path}`);
}

export async function assertNameFree(name: string): Promise<void> {
  if ((await recipeFiles()).has(name)) throw new JevtabError("already_exists", `A recipe named "${name}" exists.`);
}

/**
 * Saves a recipe. It takes the place of another only where `replacing` is `true`, or is the very recipe that is
 * stored, as when a replay has repaired it.
 */
export function saveRecipe(name: string, fresh: Recipe, replacing?: boolean | Recipe): Promise<void> {
  const usual = statePath("recipes", `${name}.json`);
  parse(recipe, fresh, "The run, as a recipe,");
  return withLock(usual, async () => {
    if (!replacing) await assertNameFree(name);
    else if (replacing !== true && !isDeepStrictEqual(await readRecipe(await pathOf(name)), replacing))
      throw new JevtabError("already_exists", `The recipe "${name}" was changed while it ran.`);
    await writeRecord((await recipeFiles()).get(name) ?? usual, fresh);
  });
}

export async function removeRecipe(name: string): Promise<void> {
  const path = await pathOf(name);
  await withLock(statePath("recipes", `${name}.json`), () => rm(path, { force: true }));
}
