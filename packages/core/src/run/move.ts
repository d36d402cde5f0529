import { ALERT_CLOSED, REFUSAL, type Row } from "../decide/decider.ts";
import { type JevtabError, toJevtabError } from "../protocol/errors.ts";
import type { Observation } from "../protocol/observation.ts";
import type { RecipeStep } from "../protocol/run/recipe.ts";
import type { RunStep } from "../protocol/run/result.ts";
import type { Acted, Action, Flag } from "./browser.ts";
import type { Lane } from "./lane.ts";
import { settle } from "./settle.ts";
import { endingOf, Stop } from "./stop.ts";
import { isSameUrl, leavesDocument } from "./url.ts";
import { assertAccepted } from "./validation.ts";
import { nameOf } from "./words.ts";

type Each<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;

/** A step that is about to be taken, whoever chose it. */
export interface Move {
  operation: string;
  action: Action;
  target?: Row;
  /** The name of the value that it enters. */
  value?: string;
  /** Absent where nothing was decided. */
  confidence?: number;
  flagged?: Flag;
  /** `entry`: the browser reads the result back, so no table is needed. `none`: the caller does its own waiting. */
  wait?: "entry" | "none";
  /** What a recipe keeps of it. */
  record?: Each<RecipeStep, "origin" | "approval">;
  /** Called as soon as the action has happened, or may have: from then on it must not be repeated. */
  onSent?(acted?: Acted): void;
}

const STALE = ["stale_ref", "unknown_ref", "page_changed", "dialog_open"];
const REFUSED = ["target_covered", "target_disabled", "target_unusable", "no_such_option"];

export function describeMove({ operation, target }: Omit<Move, "action">): string {
  return target ? `${operation} on ${nameOf(target)}` : operation;
}

/** Stops the run unless the user's settings, as they are now, let this move go ahead. */
export async function assertConfident(lane: Lane, move: Omit<Move, "action">): Promise<void> {
  const threshold = await lane.timed("act_ms", () => lane.course.threshold());
  if (move.confidence === undefined || move.confidence >= threshold) return;
  lane.pass(move, "confidence is too low");
  const reason = `Confidence in ${describeMove(move)} is ${move.confidence.toFixed(2)}, below ${threshold}.`;
  throw new Stop("abstained", move.operation === "BLOCKED" ? "No element clearly serves the goal." : reason);
}

function noteSent(lane: Lane, move: Move, step: RunStep, before: Observation, acted?: Acted): void {
  lane.fresh = false;
  lane.tab = acted?.tab ?? lane.tab;
  step.execution_state = acted?.execution_state ?? "confirmed";
  step.executed = true;
  step.approval = acted?.approval || move.flagged !== undefined || undefined;
  if (move.record) lane.trail.push({ ...move.record, origin: new URL(before.url).origin, approval: !!step.approval });
  move.onSent?.(acted);
  if (acted?.observation) lane.see(acted.observation);
}

/** Whether a move follows a link to a page that may be the last, whose off-screen elements nobody would need. */
function mayArrive({ condition, values }: Lane, { target }: Move, from: Observation): boolean {
  if (!condition || !target?.href || !leavesDocument(target.href, from.url)) return false;
  const to = new URL(target.href, from.url).href;
  return condition.url === undefined || isSameUrl(to, values.unmaskUrl(condition.url));
}

/** Sends the action, once. It gives the error of a refusal that another decision could get round. */
async function send(lane: Lane, move: Move, step: RunStep, before: Observation): Promise<JevtabError | undefined> {
  const { actionSignal: signal } = lane.course.leg;
  const look = mayArrive(lane, move, before) ? {} : lane.lookFor;
  const call = { tab: lane.tab, signal, flagged: move.flagged, look: move.wait === "entry" ? undefined : look };
  let cause = "The browser could not confirm it.";
  try {
    noteSent(lane, move, step, before, await lane.timed("act_ms", () => lane.browser.act(move.action, call), signal));
    if (step.execution_state === "confirmed") return undefined;
  } catch (thrown) {
    const error = toJevtabError(thrown);
    const state = error.details.execution_state;
    if (state === "not_started") {
      step.note = error.message;
      if ([...STALE, ...REFUSED].includes(error.code)) return error;
      if (error.code === "needs_approval") lane.held = move;
      throw error;
    }
    noteSent(lane, move, step, before, { execution_state: state === "confirmed" ? state : "unconfirmed" });
    if (state === "confirmed" || (endingOf(thrown).status === "stopped" && error.type !== "browser")) throw error;
    cause = error.message;
  }
  throw new Stop("execution_uncertain", `${describeMove(move)} may or may not have happened. ${cause}`);
}

/** Takes one step, and waits for the page's answer. It gives the browser's refusal, if the step was not taken. */
export async function perform(lane: Lane, move: Move): Promise<JevtabError | undefined> {
  const before = lane.seen ?? (await lane.look());
  await assertConfident(lane, move);
  const step = lane.beginStep(move);
  let refusal: JevtabError | undefined;
  try {
    refusal = await send(lane, move, step, before);
    if (refusal) lane.fresh = false;
    else if (move.wait === "entry") step.page_changed = true;
    else step.page_changed = await settle(lane, before, { target: move.target, patient: move.wait !== "none" });
  } finally {
    if (step.executed) {
      const target = move.target && lane.values.maskRow(move.target).label;
      const operation = before.dialog?.type === "alert" ? ALERT_CLOSED : move.operation;
      lane.remember({ operation, target, value: move.value, changed: changeOf(lane, before, step) });
    }
    lane.endStep(step, effectOf(before, lane.seen ?? before, step));
  }
  if (refusal) noteRefusal(lane, move, refusal);
  else if (step.page_changed) lane.headway.changed();
  if (!refusal && mayArrive(lane, move, before) && !(await lane.holds())) lane.fresh = false;
  if (refusal || move.wait) return refusal;
  await assertAccepted(lane, move, before, step.page_changed);
  if (!step.page_changed && move.confidence !== undefined) lane.headway.idle();
  return undefined;
}

function noteRefusal(lane: Lane, move: Move, { code, message }: JevtabError): void {
  if (STALE.includes(code)) lane.headway.stale(move.target ? `The ${nameOf(move.target)}` : "The page");
  else {
    lane.remember({ operation: REFUSAL, changed: lane.values.mask(`${describeMove(move)}: ${message}`) });
    lane.headway.idle(message);
  }
}

function effectOf(before: Observation, after: Observation, { page_changed }: RunStep): string {
  if (after.tab !== before.tab) return "new_tab";
  if (after.dialog) return "dialog";
  if (after.url !== before.url) return "navigation";
  return page_changed ? "dom" : "none";
}

function changeOf(lane: Lane, before: Observation, { page_changed, value }: RunStep): string {
  const after = lane.seen ?? before;
  if (value !== undefined) return "entered";
  if (after.url !== before.url) return `opened ${lane.values.mask(after.title)}`;
  return page_changed ? "the page changed" : "nothing changed";
}
