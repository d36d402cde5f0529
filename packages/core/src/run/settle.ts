import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import { stopwatch } from "../time.ts";
import { type Lane, PATIENCE_MS } from "./lane.ts";

/** A clock ticks again within this time. A line that has stood still for it was changed by the action. */
const TICK_MS = 1100;

/** A button that turns disabled where it was clicked is still at work, whatever it says meanwhile. */
function isBusy(before: Observation, page: Observation, target: Row | undefined): boolean {
  const was = before.elements.find(({ ref }) => ref === target?.ref);
  if (was?.role !== "button" || page.url !== before.url) return false;
  const known = new Set(before.elements.map(({ ref }) => ref));
  const isHere = ({ ref, rect }: typeof was): boolean =>
    ref === was.ref || (rect.x === was.rect.x && rect.y === was.rect.y);
  return (
    page.elements.some((element) => element.disabled && isHere(element)) &&
    page.elements.every(({ ref, disabled }) => disabled || known.has(ref))
  );
}

/**
 * Waits for the page to change from `before`, or for the job's condition, and says whether either came. Unless it
 * is `patient`, it looks only once.
 */
export async function settle(
  lane: Lane,
  before: Observation,
  { target, patient = true }: { target?: Row; patient?: boolean } = {},
): Promise<boolean> {
  const { changes } = lane;
  const elapsed = stopwatch();
  let doubt: { page: Observation; since: number } | undefined;
  let looks = 0;
  let changed = false;

  async function hasAnswered(page: Observation): Promise<boolean> {
    if (doubt && changes.keepsChanging(before, doubt.page, page)) {
      changes.learnRestless(before, doubt.page);
      changes.learnRestless(doubt.page, page);
    }
    const change = changes.between(before, page, looks > 0);
    changed = (await lane.holds(looks++ > 0 ? "wait_ms" : "observe_ms")) || change !== "none";
    if (await lane.holds()) return true;
    if (change === "real") return !isBusy(before, page, target);
    doubt = change === "doubtful" ? (doubt ?? { page, since: elapsed() }) : undefined;
    if (!doubt || elapsed() - doubt.since < TICK_MS) return false;
    changes.learnSteady(before, page);
    return true;
  }

  await lane.waitFor(hasAnswered, patient ? PATIENCE_MS : 0);
  return changed;
}
