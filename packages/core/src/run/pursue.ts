import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import type { ActionRule } from "../protocol/run/request.ts";
import { stopwatch } from "../time.ts";
import type { Flag } from "./browser.ts";
import { type Entry, enter } from "./enter.ts";
import type { Lane } from "./lane.ts";
import { assertConfident, describeMove, type Move, perform } from "./move.ts";
import { type Plan, planDialog, planStep } from "./plan.ts";
import { planByRules } from "./rules.ts";
import { settle } from "./settle.ts";
import { Stop } from "./stop.ts";
import { findAgain } from "./targets.ts";
import { leavesDocument } from "./url.ts";
import { needsInput } from "./validation.ts";
import { nameOf, placeholderOf, quoted } from "./words.ts";

/** After a decision that took longer than this, the table is too old to act on without another look. */
const TABLE_LIFE_MS = 50;

export interface Terms {
  rules?: ActionRule[];
  /** Makes every click and key wait for approval. */
  flagged?: Flag;
}

/** Refuses a condition of text alone that holds before anything was done. */
export async function assertProvable(lane: Lane): Promise<void> {
  const { text, url } = lane.condition ?? {};
  if (text === undefined || url !== undefined || !(await lane.holds())) return;
  throw new Stop("needs_input", `The page shows ${quoted(text)} before the first step, so that text proves nothing.`, {
    fix: "Resume with a completion text that shows only once the goal is reached, or with a completion URL.",
  });
}

/** The target as it is now, unless it, its row or its form has changed. The rest of the page may. */
function unchanged(target: Row, then: Observation, now: Observation): Row | undefined {
  if (now.url !== then.url || now.dialog) return undefined;
  const again = findAgain(target, now.elements);
  // A target that only the whole page's table holds is left to the browser's own check.
  if (!again) return target.in_view ? undefined : target;
  return again.label === target.label && (target.guard === undefined || again.guard === target.guard)
    ? again
    : undefined;
}

/** Looks again after a slow decision, and gives the plan as it still stands, or nothing if it does not. */
async function recheck(lane: Lane, plan: Plan): Promise<Plan | undefined> {
  const move = "move" in plan ? plan.move : undefined;
  // A link means its destination, and a field its label. The browser checks both as it acts.
  if ("entries" in plan || leavesDocument(move?.target?.href, plan.page.url)) return plan;
  const [then, now] = [lane.seen ?? plan.page, await lane.look()];
  lane.changes.learnRestless(then, now);
  if (await lane.holds()) return undefined;
  if (move?.target) {
    const target = unchanged(move.target, then, now);
    if (target) return { page: now, move: { ...move, target, action: { ...move.action, ref: target.ref } } };
    lane.pass(move, "its target changed");
    lane.headway.stale(`The ${nameOf(move.target)}`);
    return undefined;
  }
  if (move || lane.changes.between(then, now, false) !== "real") return plan;
  // A verdict on a page that was still being built is worth nothing.
  lane.pass({ operation: "WAIT" });
  return undefined;
}

async function make(lane: Lane, move: Move): Promise<void> {
  const state = lane.changes.stateOf(await lane.page());
  const what = `${describeMove(move)}${move.action.option ? ` to ${quoted(move.action.option)}` : ""}`;
  lane.headway.assertNew(state, what);
  await perform(lane, { ...move, onSent: () => lane.headway.made(state, what) });
}

async function enterAll(lane: Lane, entries: Entry[]): Promise<void> {
  const state = lane.changes.stateOf(await lane.page());
  for (const entry of entries) {
    const what = `Entering ${placeholderOf(entry.value.name)} in ${nameOf(entry.field)}`;
    lane.headway.assertNew(state, what);
    if (await enter(lane, { ...entry, onSent: () => lane.headway.made(state, what) })) return;
  }
}

/** Carries out a decision to wait, or to end. It says whether the goal is taken as done. */
async function heed(lane: Lane, operation: "WAIT" | "DONE" | "BLOCKED", confidence: number): Promise<boolean> {
  await assertConfident(lane, { operation, confidence });
  const step = lane.beginStep({ operation, confidence });
  try {
    if (operation === "BLOCKED") throw new Stop("blocked", "The decider sees no way to the goal from this page.");
    if (operation === "DONE" && !lane.condition) return true;
    step.page_changed = await settle(lane, await lane.page());
  } finally {
    lane.endStep(step);
  }
  if (operation === "DONE" && !step.page_changed)
    throw new Stop("done_unverified", "The decider says that the goal is reached, but the condition does not hold.");
  lane.remember({ operation: "WAIT", changed: step.page_changed ? "the page changed" : "nothing changed" });
  if (step.page_changed) lane.headway.changed();
  else lane.headway.idle();
  return false;
}

/** Decides once and acts on it. It says whether a goal without a condition is taken as done. */
export async function advance(lane: Lane, { rules, flagged }: Terms): Promise<boolean> {
  const page = await lane.page();
  const elapsed = stopwatch();
  const decided = await (rules
    ? planByRules(lane, page, rules)
    : page.dialog
      ? planDialog(lane, page, page.dialog)
      : planStep(lane, page));
  const plan = elapsed() > TABLE_LIFE_MS ? await recheck(lane, decided) : decided;
  if (!plan) return false;
  if ("verdict" in plan) return heed(lane, plan.verdict, plan.confidence);
  if ("entries" in plan) await enterAll(lane, plan.entries);
  else if ("move" in plan) await make(lane, { ...plan.move, flagged: plan.move.flagged ?? flagged });
  else {
    const move = { operation: "TYPE_TEXT", target: plan.lacking, confidence: plan.confidence };
    await assertConfident(lane, move);
    lane.pass(move, "it has no value");
    throw needsInput(lane, [plan.lacking]);
  }
  return false;
}

/** Works toward the lane's goal. It says whether that was verified, and otherwise the decider took it as done. */
export async function pursue(lane: Lane, terms: Terms = {}): Promise<boolean> {
  while (!(await lane.holds())) if (await advance(lane, terms)) return false;
  return true;
}
