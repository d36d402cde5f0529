import type { Row } from "../decide/decider.ts";
import { JevtabError } from "../protocol/errors.ts";
import type { Condition } from "../protocol/run/condition.ts";
import type { WorkflowStep } from "../protocol/run/workflow.ts";
import type { Acted, Action } from "./browser.ts";
import { findDescribed } from "./described.ts";
import { enter } from "./enter.ts";
import { aim } from "./goal.ts";
import { type Directions, GOAL_STEPS, type Job } from "./job.ts";
import { type Lane, PATIENCE_MS } from "./lane.ts";
import { perform } from "./move.ts";
import { openTab } from "./open.ts";
import { assertProvable, pursue } from "./pursue.ts";
import { Stop } from "./stop.ts";
import { quoted } from "./words.ts";

type Step<Kind extends string> = WorkflowStep & { action: Kind };
type ActionStep = Exclude<WorkflowStep, Step<"goal" | "open" | "switch" | "close" | "verify">>;

function valuesNamedBy(step: WorkflowStep): string[] {
  if (step.action === "enter") return [step.value];
  return step.action === "goal" ? (step.values ?? []) : [];
}

function actionOf({ values }: Lane, step: ActionStep, target?: Row): Action {
  if (step.action === "navigate") return { action: "navigate", url: values.unmaskUrl(step.url) };
  const { action, expect, wait_s, opens, target: words, ...rest } = { opens: undefined, target: undefined, ...step };
  return { ...rest, action: action.replace(/_at$/, "") as Action["action"], ref: target?.ref };
}

/** One job of a workflow: its steps in order, each held to its own postcondition. */
export class WorkflowJob implements Job {
  readonly tabs = new Map<string, string>();
  completed = 0;
  /** How far the step in hand has come. A resumed run does not act twice. */
  #stage: "new" | "begun" | "acted" = "new";
  /** A postcondition has held since the last thing that was done. */
  #proven = false;
  #guidance?: string;
  #replacement?: Condition;

  constructor(
    readonly lane: Lane,
    readonly steps: WorkflowStep[],
  ) {}

  get budget(): number {
    const goals = this.steps.filter(({ action }) => action === "goal").length;
    return this.steps.length * 2 + goals * GOAL_STEPS + this.lane.values.pending.length;
  }

  direct({ guidance, condition }: Directions): void {
    this.#guidance = guidance ?? this.#guidance;
    this.#replacement = condition ?? this.#replacement;
  }

  async work(): Promise<boolean> {
    const { lane } = this;
    this.#assertValues();
    for (const step of this.steps.slice(this.completed)) {
      lane.condition = this.#replacement ?? ("expect" in step ? step.expect : undefined);
      lane.guidance = [this.#guidance, step.action === "goal" && step.guidance].filter(Boolean).join("\n") || undefined;
      if (step.action === "goal") await this.#pursue(step);
      else {
        if (this.#stage !== "acted") await this.#take(step);
        this.#stage = "acted";
        if (lane.condition) await this.#expect(step, lane.condition);
      }
      [this.#stage, this.#replacement] = ["new", undefined];
      this.completed++;
    }
    return this.#proven;
  }

  #assertValues(): void {
    const fields = this.steps.flatMap((step) =>
      step.action === "enter" && !this.lane.values.named(step.value) ? { label: step.target, value: step.value } : [],
    );
    const causes = fields.map(({ label, value }) => `"${value}" for the field ${quoted(label)}`);
    if (fields.length > 0)
      throw new Stop("needs_input", `The workflow needs a value: ${causes.join(", ")}.`, { fields });
  }

  async #begin(): Promise<void> {
    if (this.#stage === "new") await assertProvable(this.lane);
    [this.#stage, this.#proven] = ["begun", false];
  }

  async #pursue({ goal, values }: Step<"goal">): Promise<void> {
    const { lane } = this;
    if (this.#stage === "new") {
      const claimed = this.steps.flatMap(valuesNamedBy);
      lane.values.offer(values ?? [], (name) => !values && !claimed.includes(name));
      lane.headway.resume(true);
      [lane.history, lane.fresh] = [[], false];
    }
    aim(lane, goal);
    await this.#begin();
    this.#proven = await pursue(lane);
  }

  async #take(step: Exclude<WorkflowStep, Step<"goal">>): Promise<void> {
    const { lane, tabs } = this;
    if (step.action === "open") {
      this.#proven = false;
      const tab = await openTab(lane, lane.values.unmaskUrl(step.url));
      if (step.tab) tabs.set(step.tab, tab);
    } else if (step.action === "close") {
      const call = { ...lane.call, tab: tabs.get(step.tab) };
      await lane.timed("act_ms", async () => lane.browser.close?.(call));
      tabs.delete(step.tab);
      if (lane.tab === call.tab) [lane.tab, lane.seen] = [[...tabs.values()].at(-1) ?? lane.tab, undefined];
    } else if (step.action === "switch" || step.action === "verify") {
      if (step.tab) lane.tab = tabs.get(step.tab);
      lane.fresh = false;
    } else while (this.#stage !== "acted") await this.#act(step as ActionStep);
  }

  async #act(step: ActionStep): Promise<void> {
    const { lane } = this;
    const words = "target" in step ? step.target : undefined;
    if (words) [lane.wanted, lane.fresh] = [words, false];
    await lane.page();
    await this.#begin();
    const { target, confidence } = words ? await findDescribed(lane, step.action, words) : {};
    const opener = lane.tab;
    const onSent = (acted?: Acted): void => {
      this.#stage = "acted";
      if ("opens" in step && step.opens && acted?.tab && acted.tab !== opener) this.tabs.set(step.opens, acted.tab);
    };
    const value = step.action === "enter" ? lane.values.named(step.value) : undefined;
    // A click may be answered late. Any other action is complete when the browser says so.
    const wait = lane.condition || !step.action.includes("click") ? "none" : undefined;
    const operation = step.action.toUpperCase();
    const refusal = await (value && target
      ? enter(lane, { value, field: target, confidence, onSent })
      : perform(lane, { operation, action: actionOf(lane, step, target), target, confidence, wait, onSent }));
    if (refusal && refusal.code !== "stale_ref") throw refusal;
    if (!refusal && "opens" in step && step.opens && !this.tabs.has(step.opens))
      throw new JevtabError("action_failed", `The step opened no tab to name "${step.opens}".`);
  }

  async #expect(step: WorkflowStep, { text, url }: Condition): Promise<void> {
    const { lane } = this;
    const seconds = "wait_s" in step ? step.wait_s : undefined;
    this.#proven = await lane.waitFor(() => lane.holds(), seconds === undefined ? PATIENCE_MS : seconds * 1000);
    if (this.#proven) return;
    const wanted = [text && `the text ${quoted(text)}`, url && `the URL ${url}`].filter(Boolean).join(" and ");
    throw new Stop("blocked", `Step ${this.completed + 1} (${step.action}) expects ${wanted}, which does not hold.`, {
      fix: "Resume to check it again, or with another completion condition for this step.",
    });
  }
}
