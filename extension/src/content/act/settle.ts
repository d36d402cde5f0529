import type { Settled } from "../../links/page/act.ts";
import { changeCount, nextChange, onlyFieldsChanged, resetChanges, watchChanges } from "./changes.ts";
import { guard } from "./guard.ts";
import { animationsEnded, isFrameOwed, nextFrame } from "./rendering.ts";

/** Limit: how long an action that has changed nothing waits for a change before it answers `none`, in milliseconds. */
const FIRST_CHANGE_MS = 150;
/** Limit: how long an action waits for a changing page to come to rest, in milliseconds. */
const REST_MS = 700;

/** A timer set now fires after those that the page's handlers set with no delay. */
function pendingTimers(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** A frame can bring nothing where a field alone has changed, and the page has not asked for one. */
function needsFrame(): boolean {
  return !onlyFieldsChanged() || isFrameOwed();
}

/** Waits until a frame has passed with no real change and nothing is sliding or fading. */
async function untilAtRest(target: Element | undefined, ended: AbortSignal): Promise<void> {
  for (const deadline = performance.now() + REST_MS; !ended.aborted && performance.now() < deadline; ) {
    const before = changeCount();
    const framed = needsFrame();
    await Promise.all([framed && nextFrame(), pendingTimers()]);
    const animated = await animationsEnded(deadline - performance.now(), target);
    if (!animated && changeCount() === before && (framed || !needsFrame())) return;
  }
}

/** Waits for the page's answer to the input, then reads the target back. `patient` also waits for a late one. */
export async function settle(patient: boolean, signal: AbortSignal, connection: AbortSignal): Promise<Settled> {
  const armed = guard();
  const ended = AbortSignal.any(armed ? [signal, armed.leaving] : [signal]);
  watchChanges(connection);
  if (patient && changeCount() === 0 && armed?.arrival !== "blocked") await nextChange(FIRST_CHANGE_MS, true, ended);
  if (changeCount() > 0) await untilAtRest(armed?.aim.element, ended);
  const changed = changeCount() > 0;
  // A call that a dialog has cut short leaves its changes to the action that answers the dialog.
  if (!signal.aborted) resetChanges();
  const leaving = armed?.leaving.aborted ?? false;
  return { arrival: armed?.arrival ?? "unseen", changed, leaving, ...(!leaving && armed?.aim.readBack?.()) };
}
