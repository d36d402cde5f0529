import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import type { LeftOutControl, Portal } from "../../links/page/table.ts";
import { attachedTo, debuggerOf, unlessDialog } from "../debugger/session.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { childFrameOf, ownersOf } from "../pages/owners.ts";
import { FRAME_DEPTH, fromChild, outward } from "./gather.ts";
import { resolveRef } from "./refs.ts";

const FILL = { r: 37, g: 99, b: 235, a: 0.25 };
const OUTLINE = { ...FILL, a: 1 };

/** A question that each frame on screen answers with a list. */
interface Inquiry<Item> {
  ask(
    frame: PageFrame,
    opening: Portal["opening"],
  ): Promise<{ items: Item[]; frames: { id: number; portal: Portal }[] }>;
  /** A child frame's items as its parent's. Without items, the frame could not be read. */
  lift(items: Item[] | undefined, portal: Portal): Item[];
}

async function inquire<Item>(
  tabId: number,
  task: string,
  signal: AbortSignal,
  { ask, lift }: Inquiry<Item>,
): Promise<Item[]> {
  const visit = async (frame: PageFrame, opening: Portal["opening"], depth: number): Promise<Item[] | undefined> => {
    const answer = depth === 0 ? await ask(frame, opening) : await fromChild(frame, () => ask(frame, opening), signal);
    if (!answer) return undefined;
    const inner = answer.frames.map(async ({ id, portal }) => {
      const child = depth < FRAME_DEPTH && (await childFrameOf(frame, id, task, signal));
      return lift(child && "frame" in child ? await visit(child.frame, portal.opening, depth + 1) : undefined, portal);
    });
    return [...answer.items, ...(await Promise.all(inner)).flat()];
  };
  const visiting = pageFrame(tabId, TOP_FRAME, task).then((top) => visit(top, undefined, 0));
  return (await unlessDialog(tabId, visiting)) ?? [];
}

/** The controls that the viewport's table leaves out, each with the reason. */
export function leftOut(tabId: number, task: string, signal: AbortSignal): Promise<LeftOutControl[]> {
  return inquire(tabId, task, signal, {
    ask: (frame, opening) => frame.call("left_out", { opening }, { signal }),
    lift: (items = []) => items,
  });
}

/** What a picture of the viewport must not show: whatever the table redacts, and the frames that it does not read. */
export function privateBoxes(tabId: number, task: string, signal: AbortSignal): Promise<Rect[]> {
  return inquire<Rect>(tabId, task, signal, {
    ask: (frame, opening) => frame.call("private_boxes", { opening }, { signal }),
    lift(items, portal) {
      const { left = 0, top = 0, right = 0, bottom = 0 } = portal.opening?.shown ?? {};
      const whole = { x: left, y: top, width: right - left, height: bottom - top };
      return (items ?? [whole]).map((rect) => outward(rect, portal));
    },
  });
}

async function rectOfRef(tabId: number, task: string, ref: string, signal: AbortSignal): Promise<Rect> {
  const { frame, id } = await resolveRef(tabId, task, ref);
  let { rect } = await frame.call("locate", { id }, { signal });
  for (const owner of await ownersOf(frame, task, signal)) {
    const { portal } = await owner.frame.call("locate", { id: owner.id }, { signal });
    if (portal) rect = outward(rect, portal);
  }
  return rect;
}

/** Marks an element on the page, or with no ref takes the mark away. The browser draws it, outside the page's DOM. */
export async function highlightRef(
  tabId: number,
  task: string,
  ref: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  if (ref === undefined) {
    await attachedTo(tabId)
      ?.send("Overlay.disable")
      .catch(() => {});
    return;
  }
  const { x, y, width, height } = await unlessDialog(tabId, rectOfRef(tabId, task, ref, signal));
  const session = await debuggerOf(tabId);
  const quad = [x, y, x + width, y, x + width, y + height, x, y + height];
  await Promise.all([
    session?.send("DOM.enable"),
    session?.send("Overlay.enable"),
    session?.send("Overlay.highlightQuad", { quad, color: FILL, outlineColor: OUTLINE }),
  ]);
}
