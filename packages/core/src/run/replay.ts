import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Recipe, RecipeStep } from "../protocol/run/recipe.ts";
import { siteOf } from "../text/site.ts";
import { enter } from "./enter.ts";
import { fieldsOf } from "./fields.ts";
import { aim } from "./goal.ts";
import { type Directions, GOAL_STEPS, type Job } from "./job.ts";
import type { Lane } from "./lane.ts";
import { type Move, perform } from "./move.ts";
import { dialogMove, scrollMove, selectMove, useMove } from "./moves.ts";
import { advance, assertProvable, type Terms } from "./pursue.ts";
import { valuesNeeded } from "./recipe.ts";
import { Stop } from "./stop.ts";
import { findTarget, isSameWording } from "./targets.ts";
import { quoted } from "./words.ts";

/** Replays a recipe with no request. Only a step that no longer fits the page is decided afresh. */
export class ReplayJob implements Job {
  /** Some step was decided afresh. */
  repaired = false;
  /** Some step ran on an origin that the caller named. */
  moved = false;
  readonly #origins = new Set<string | undefined>();
  readonly #terms: Terms = {};
  #next = 0;
  #gaveUp = false;

  constructor(
    readonly lane: Lane,
    readonly recipe: Recipe,
  ) {
    lane.condition = recipe.completion;
    lane.guidance = recipe.guidance;
  }

  get budget(): number {
    return GOAL_STEPS + this.recipe.steps.length * 2;
  }

  direct({ guidance, condition, origins = [] }: Directions): void {
    const { lane, recipe } = this;
    lane.guidance = guidance ?? lane.guidance;
    lane.condition = condition ?? lane.condition;
    for (const origin of origins) this.#origins.add(siteOf(origin));
    const secrets = recipe.steps.flatMap((step) => (step.action === "enter" && step.secret ? step.value : []));
    lane.values.give(
      {},
      secrets.filter((name) => !lane.values.named(name)),
    );
    aim(lane, lane.values.unmask(recipe.goal));
    this.#lookFor(this.#next);
  }

  async work(): Promise<boolean> {
    const { lane, recipe } = this;
    this.assertValues();
    if (lane.trail.length === 0) await assertProvable(lane);
    for (let step = recipe.steps[this.#next]; step; step = recipe.steps[this.#next]) {
      // A repair may have found a shorter way.
      if (this.repaired && (await lane.holds())) return true;
      if (this.repaired && step.action === "enter" && lane.values.named(step.value)?.field) this.#next++;
      else if (!(await this.#replay(step))) await this.#repair(step);
    }
    if (this.repaired || this.#gaveUp) {
      while (!(await lane.holds())) await this.#decideAfresh(recipe.steps.map(({ origin }) => origin));
    } else if (!(await lane.waitFor(() => lane.holds("wait_ms")))) {
      this.#gaveUp = true;
      throw new Stop("done_unverified", "Every step of the recipe ran, but its condition does not hold.", {
        fix: "Check the page. A resumed run decides the rest afresh.",
      });
    }
    return true;
  }

  /** `opening` is the recipe's own start, where the replay is about to open it. */
  assertValues(opening?: string): void {
    const missing = [...valuesNeeded(this.recipe, opening)].filter(([name]) => !this.lane.values.named(name));
    if (missing.length === 0) return;
    const causes = missing.map(
      ([name, field]) => `"${name}"${field === undefined ? "" : ` for the field ${quoted(field)}`}`,
    );
    const fields = missing.map(([value, label = value]) => ({ label, value }));
    throw new Stop("needs_input", `The recipe needs a value: ${causes.join(", ")}.`, { fields });
  }

  /** Stops unless `site` is one of the recipe's or the caller has named it. The condition then follows the run there. */
  #assertSite(site: string | undefined, recorded: string[]): void {
    if (recorded.some((origin) => siteOf(origin) === site)) return;
    if (!site || !this.#origins.has(site)) {
      const fix = `If that is intended, resume or replay with --origin ${site}.`;
      throw new Stop("blocked", `The recipe's step was recorded on ${recorded[0]}, but the page is on ${site}.`, {
        fix,
      });
    }
    this.moved = true;
    const { text, url } = this.recipe.completion;
    if (this.lane.condition === this.recipe.completion && url && siteOf(url) === siteOf(recorded[0]))
      this.lane.condition = { text, url: url.replace(/^\w+:\/\/[^/]+/, site) };
  }

  /** Makes the next table hold the target of the first step from `place` on that is not a field. */
  #lookFor(place: number): void {
    const step = this.recipe.steps.slice(place).find(({ action }) => action !== "enter");
    this.lane.wanted = step && "target" in step ? this.lane.values.unmask(step.target.name) : undefined;
  }

  /** The step's element on a page, `true` for a step that needs none, or nothing if the step does not fit. */
  #fit(step: RecipeStep, { elements, dialog }: Observation): Row | boolean | undefined {
    const { values } = this.lane;
    if ("message" in step) return dialog && isSameWording(dialog.message, values.unmask(step.message));
    if (!("target" in step)) return !dialog;
    return findTarget(step.target, step.action === "enter" ? fieldsOf(elements) : elements, values);
  }

  /** Finds a step's element in the table at hand, then on the whole page, then by waiting for it. */
  async #locate(step: RecipeStep): Promise<Row | boolean | undefined> {
    const { lane } = this;
    const fit = (page = lane.seen) => page && this.#fit(step, page);
    // Entering a value leaves the other fields as they are, so a form needs one table.
    if (step.action === "enter" && lane.trail.at(-1)?.action === "enter" && fit()) return fit();
    const found = fit(await lane.page()) || fit(await lane.timed("observe_ms", () => lane.survey()));
    if (found) return found;
    if (!this.repaired) await lane.waitFor((page) => Boolean(fit(page)));
    return fit();
  }

  async #replay(step: RecipeStep): Promise<boolean> {
    const { lane } = this;
    const found = await this.#locate(step);
    const page = lane.seen ?? (await lane.page());
    this.#assertSite(siteOf(page.url), [step.origin]);
    if (!found) return false;
    const target = found === true ? undefined : found;
    if (target?.frame && "target" in step) this.#assertSite(siteOf(target.frame), [step.target.frame ?? step.origin]);

    const place = this.#next;
    const terms = {
      flagged: step.approval ? ("recipe" as const) : undefined,
      onSent: () => {
        this.#next = place + 1;
      },
    };
    this.#lookFor(place + 1);
    const value = step.action === "enter" ? lane.values.named(step.value) : undefined;
    const move = moveFor(lane, step, page, target);
    const refusal = await (value && target
      ? enter(lane, { value, field: target, ...terms })
      : move && perform(lane, { ...move, ...terms }));
    if (this.#next > place) return true;
    this.#lookFor(place);
    await lane.look();
    return refusal?.code === "stale_ref";
  }

  async #decideAfresh(origins: string[]): Promise<void> {
    const { lane } = this;
    aim(lane, lane.goal ?? "");
    this.#assertSite(siteOf((await lane.look()).url), origins);
    this.repaired = true;
    await advance(lane, this.#terms);
  }

  async #repair(step: RecipeStep): Promise<void> {
    const { lane } = this;
    // What is decided now may be any later step under a new name, so it is asked about if any of them was.
    if (this.recipe.steps.slice(this.#next).some(({ approval }) => approval)) this.#terms.flagged = "recipe";
    const [place, done] = [this.#next, lane.trail.length];
    await this.#decideAfresh([step.origin]);
    // If the step fits now, the page had put another before it, such as a banner to dismiss.
    const isRedone = JSON.stringify(lane.trail.at(-1)) === JSON.stringify(step);
    if (lane.trail.length > done && (isRedone || !this.#fit(step, await lane.page()))) this.#next = place + 1;
    this.#lookFor(this.#next);
  }
}

function moveFor(lane: Lane, step: RecipeStep, { dialog }: Observation, target?: Row): Move | undefined {
  if ("message" in step) return dialog && dialogMove(lane, step.action, dialog);
  if (!("target" in step)) return { ...scrollMove(step.action), wait: "none" };
  if (!target || step.action === "enter") return undefined;
  return step.action === "select" ? selectMove(lane, target, step.option) : useMove(lane, step.action, target);
}
