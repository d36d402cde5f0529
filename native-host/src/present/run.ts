import type { RecipeStep } from "../../../packages/core/src/protocol/run/recipe.ts";
import type { RunResult } from "../../../packages/core/src/protocol/run/result.ts";
import { describeStep, nameOf, placeholderOf, quoted } from "../../../packages/core/src/run/words.ts";
import { renderTable } from "../../../packages/core/src/table/render.ts";
import { oneLine } from "../../../packages/core/src/text/clip.ts";
import type { Presenters } from "./presenter.ts";

type Line = string | false | undefined;

function joined(lines: Line[]): string {
  return lines.filter(Boolean).join("\n");
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function accountsOf({ steps, elapsed_ms, timing, usage, provider, model }: RunResult): string {
  const { observe_ms, decide_ms, act_ms, wait_ms } = timing;
  const split = Object.entries({ observing: observe_ms, deciding: decide_ms, acting: act_ms, waiting: wait_ms });
  const time = `${Math.round(elapsed_ms)} ms (${split.map(([what, ms]) => `${what} ${Math.round(ms)}`).join(", ")})`;
  const spent = `${count(usage.requests, "request")}, ${usage.input_tokens} tokens, $${usage.cost_usd.toFixed(6)}`;
  return `${count(steps.length, "step")} in ${time}; ${provider}${model && provider === "jev" ? ` (${model})` : ""}: ${spent}`;
}

function candidateLine({ ref, probability, ...row }: RunResult["candidates"][number]): string {
  return `Candidate ${probability.toFixed(2)}: ${ref} ${nameOf(row)}`;
}

function detailsOf({ fields = [], unused_values, jobs = [], recipe, candidates }: RunResult): Line[] {
  return [
    ...fields.map(({ label, message }) => message && `Field ${quoted(label)}: ${quoted(message)}`),
    ...jobs.map(
      ({ name, status, completed, tab }) =>
        jobs.length > 1 && `Job ${quoted(name)}: ${status}, ${count(completed, "step")} done, tab ${tab}`,
    ),
    unused_values && `Not entered: ${unused_values.join(", ")}`,
    recipe?.saved && `Saved the ${recipe.repaired ? "repaired " : ""}recipe "${recipe.name}".`,
    recipe?.note && `The recipe "${recipe.name}" was not saved. ${recipe.note}`,
    ...candidates.map(candidateLine),
  ];
}

function describeRecipeStep(step: RecipeStep, place: number): string {
  const words = [
    `${place + 1}. ${step.action}`,
    "value" in step && `${placeholderOf(step.value)}${step.secret ? " (a secret)" : ""} in`,
    "option" in step && `${quoted(step.option)} in`,
    "target" in step && nameOf({ ...step.target, label: step.target.name }),
    "message" in step && quoted(step.message),
    `on ${step.origin}${step.approval ? ", after approval" : ""}`,
  ];
  return words.filter(Boolean).join(" ");
}

export const runPresenters: Presenters = {
  run: {
    // A terminal has shown each step as it came.
    terminal: (result) =>
      joined([
        `${result.status}: ${oneLine(result.reason)}`,
        result.url,
        ...detailsOf(result),
        accountsOf(result),
        result.fix && `${result.fix}\nTo resume: jevtab run --resume ${result.run_id}`,
      ]),
    mcp(result, shown) {
      const { observation, steps, candidates, ...rest } = result;
      if (observation) shown.set(observation.tab, observation);
      return joined([
        JSON.stringify(rest),
        ...steps.map(describeStep),
        ...candidates.map(candidateLine),
        observation && renderTable(observation),
      ]);
    },
  },
  recipeList: {
    terminal: ({ recipes }) =>
      joined(
        recipes.map(({ name, goal = "", steps = 0, values = [], fault }) =>
          fault
            ? `${name}: ${fault}`
            : `${name}: ${quoted(goal)}, ${count(steps, "step")}${values.length > 0 ? `, needs ${values.join(", ")}` : ""}`,
        ),
      ) || "No recipe is saved. Save a verified run with `jevtab run --save-as NAME`.",
  },
  recipeShow: {
    terminal: ({ path, recipe: { goal, steps, completion } }) =>
      joined([
        oneLine(goal),
        ...steps.map(describeRecipeStep),
        completion.text && `Done when the page shows ${quoted(completion.text)}`,
        completion.url && `Done at ${completion.url}`,
        path,
      ]),
  },
  recipeRemove: { terminal: ({ removed }) => `Removed the recipe "${removed}".` },
};
