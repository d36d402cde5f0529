import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Point, PointerAim } from "../../links/page/act.ts";
import type { Facts, Gesture } from "../../links/page/risk.ts";
import { resolveRef } from "../observe/refs.ts";
import { type PageFrame, TOP_FRAME } from "../pages/frames.ts";
import { childFrameOf, ownersOf } from "../pages/owners.ts";
import { passGate } from "../policy/gate.ts";
import { requireSite } from "../policy/grants.ts";
import type { Acting } from "./acting.ts";

const AIM_TRIES = 3;

/** What an action is meant for: an element of a frame, a point in it, or with neither whatever has its focus. */
export interface Target {
  frame: PageFrame;
  id?: number;
  point?: Point;
}

/** Follows a point, or the focus, down through frames. Each needs its site's grant. */
async function descend(acting: Acting, start: Point | undefined): Promise<Target> {
  const { task, signal } = acting;
  let target: Target = { frame: await acting.top(), point: start };
  for (;;) {
    const inner = await acting.ask(target.frame, "frame_at", { point: target.point });
    if (!inner) return target;
    const child = await acting.await(childFrameOf(target.frame, inner.id, task, signal));
    if ("frame" in child) target = { frame: child.frame, point: inner.point };
    else if (child.unread === "not_allowed") await requireSite(child.site, task, signal);
    else throw new JevtabError("page_unreadable", `The input would go to a frame that cannot be read (${child.site}).`);
  }
}

export async function locate(acting: Acting, ref: string | undefined, x?: number, y?: number): Promise<Target> {
  if (ref === undefined) return descend(acting, x === undefined || y === undefined ? undefined : { x, y });
  const { frame, id, gatedSite } = await acting.await(resolveRef(acting.tabId, acting.task, ref));
  if (gatedSite === undefined) return { frame, id };
  await requireSite(gatedSite, acting.task, acting.signal);
  throw new JevtabError("stale_ref", `That row stood for a frame of ${gatedSite}, which is now allowed.`, {
    fix: "Observe the page again: the table now lists what is in the frame.",
  });
}

/** The action's own target. */
export function targetOf(acting: Acting): Promise<Target> {
  const { ref, x, y } = acting.order;
  return locate(acting, ref, x, y);
}

/** Carries a frame's point out to the top viewport. With `check`, nothing may cover it on the way. */
export async function toViewport(
  acting: Acting,
  frame: PageFrame,
  start: Point,
  options = { check: false, careful: false },
): Promise<Point> {
  if (frame.frameId === TOP_FRAME) return start;
  let point = start;
  for (const owner of await acting.await(ownersOf(frame, acting.task, acting.signal))) {
    point = await acting.ask(owner.frame, "aim_through", { id: owner.id, point, ...options });
  }
  return point;
}

/** Runs a check again if the page replaced the target during it. */
export async function persisting<T>(check: () => Promise<T>, tries = AIM_TRIES): Promise<T> {
  return check().catch((thrown) => {
    if (tries === 1 || !hasCode(thrown, "page_changed")) throw thrown;
    return persisting(check, tries - 1);
  });
}

export interface PointerAimed {
  frame: PageFrame;
  facts: Facts;
  /** In the top viewport, and in the frame's own. */
  point: Point;
  local: Point;
  hit?: string;
  already: boolean;
  /** It is a link that opens a new tab. */
  newTab: boolean;
}

export async function aimPointer(
  acting: Acting,
  target: Target,
  need: PointerAim["need"],
  careful: boolean,
): Promise<PointerAimed> {
  const { frame, id, point } = target;
  const aimed = await acting.ask(frame, "aim_pointer", { id, point, need, careful });
  try {
    const outer = await toViewport(acting, frame, aimed.point, { check: true, careful });
    return { ...aimed, frame, point: outer, local: aimed.point };
  } catch (thrown) {
    // The target shows in its frame, but the frame may have to be scrolled to.
    if (careful || id === undefined || !hasCode(thrown, "target_covered", "target_unusable")) throw thrown;
    return aimPointer(acting, target, need, true);
  }
}

/** In a frame, the target must also be uncovered in every frame around it. */
export async function reachThroughFrames(acting: Acting, target: Target): Promise<Target> {
  if (target.frame.frameId !== TOP_FRAME && target.id !== undefined) await aimPointer(acting, target, "hover", false);
  return target;
}

/** Aims, and lets the worker's rules and then the user judge what the input would reach. */
export async function gated<Aimed extends { frame: PageFrame; facts: Facts }>(
  acting: Acting,
  gesture: Gesture,
  aim: () => Promise<Aimed>,
): Promise<Aimed> {
  const { task, tabId, signal, order } = acting;
  // One action of several strokes asks once on behalf of Jev or a recipe.
  const flagged = acting.answer.approval ? undefined : order.flagged;
  const call = [order.action, order.text, order.key];
  const aimed = await passGate({ task, tabId, gesture, flagged, call }, () => persisting(aim), signal);
  if (aimed.approved) acting.answer.approval = true;
  return aimed;
}
