import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Place } from "../../../../packages/core/src/protocol/links/place.ts";
import type { Picture } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { PageElement, Rect } from "../../../../packages/core/src/protocol/observation.ts";
import { debuggerOf } from "../debugger/session.ts";
import { privateBoxes } from "../observe/inspect.ts";
import { observeTab } from "../observe/observe.ts";
import type { PageFrame } from "../pages/frames.ts";
import { secretRects } from "../policy/secret-rects.ts";
import { liveTab } from "../tabs/resolve.ts";
import { Acting } from "./acting.ts";
import { locate, toViewport } from "./aim.ts";
import { childFrames } from "./find-text.ts";
import { inTurn } from "./turns.ts";

const CAPTURE_TRIES = 3;
const BLANK = "#3c4043";
const MARK = "#d6006c";
const MARK_HEIGHT = 13;

async function inViewport(acting: Acting, frame: PageFrame, { x, y, width, height }: Rect): Promise<Rect> {
  const start = await toViewport(acting, frame, { x, y });
  const end = await toViewport(acting, frame, { x: x + width, y: y + height });
  return { ...start, width: end.x - start.x, height: end.y - start.y };
}

function overlap(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.floor(Math.max(a.x, b.x)), Math.floor(Math.max(a.y, b.y))];
  const right = Math.ceil(Math.min(a.x + a.width, b.x + b.width));
  return { x, y, width: right - x, height: Math.ceil(Math.min(a.y + a.height, b.y + b.height)) - y };
}

/** Every box that the picture must not show. */
async function hiddenBoxes(acting: Acting): Promise<Rect[]> {
  const { tabId, task, signal } = acting;
  const boxes = await privateBoxes(tabId, task, signal);
  for (const frame of [await acting.top(), ...(await childFrames(tabId, task, signal))]) {
    for (const box of await secretRects(frame, signal)) boxes.push(await inViewport(acting, frame, box));
  }
  return boxes;
}

/** Takes the picture between two looks at what it must hide. If they differ, something moved while it was taken. */
async function capture(acting: Acting): Promise<{ png: string; viewport: Rect; hidden: Rect[] }> {
  const session = await acting.debugger("A screenshot");
  const top = await acting.top();
  let before = await acting.await(hiddenBoxes(acting));
  for (let tried = 0; tried < CAPTURE_TRIES; tried++) {
    const { data } = await acting.await(
      session.send<{ data: string }>("Page.captureScreenshot", { optimizeForSpeed: true }),
    );
    const [hidden, viewport] = await Promise.all([acting.await(hiddenBoxes(acting)), acting.ask(top, "box_of", {})]);
    if (JSON.stringify(hidden) === JSON.stringify(before)) return { png: data, viewport, hidden };
    before = hidden;
  }
  throw new JevtabError("page_changed", "What the picture must hide keeps moving.", {
    fix: "Try again when the page is at rest.",
  });
}

function drawMarks(pen: OffscreenCanvasRenderingContext2D, elements: PageElement[]): void {
  pen.font = "bold 11px sans-serif";
  pen.strokeStyle = MARK;
  for (const { rect } of elements)
    pen.strokeRect(Math.round(rect.x) + 0.5, Math.round(rect.y) + 0.5, rect.width, rect.height);
  for (const { ref, rect } of elements) {
    const [x, y] = [Math.max(rect.x, 0), Math.max(rect.y - MARK_HEIGHT, 0)];
    pen.fillStyle = MARK;
    pen.fillRect(x, y, pen.measureText(ref).width + 4, MARK_HEIGHT);
    pen.fillStyle = "#fff";
    pen.fillText(ref, x + 2, y + MARK_HEIGHT - 3);
  }
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.readAsDataURL(blob);
  });
}

/** Blanks and marks are drawn on the picture, never on the page, where they could catch a click. */
async function take(acting: Acting, ref: string | undefined, marks: boolean): Promise<Picture> {
  const { tabId, task, signal } = acting;
  const target = ref === undefined ? undefined : await locate(acting, ref);
  const box =
    target && (await inViewport(acting, target.frame, await acting.ask(target.frame, "box_of", { id: target.id })));
  const observation = marks ? await observeTab(tabId, task, {}, signal) : undefined;
  const { png, viewport, hidden } = await capture(acting);
  const area = overlap(box ?? viewport, viewport);
  const canvas = new OffscreenCanvas(Math.max(area.width, 0), Math.max(area.height, 0));
  const pen = area.width > 0 && area.height > 0 && canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new JevtabError("target_unusable", "The element is not on screen.");
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  pen.translate(-area.x, -area.y);
  pen.drawImage(image, 0, 0, viewport.width, viewport.height);
  image.close();
  pen.fillStyle = BLANK;
  for (const { x, y, width, height } of hidden) pen.fillRect(x - 1, y - 1, width + 2, height + 2);
  drawMarks(pen, observation?.elements.filter(({ in_view }) => in_view) ?? []);
  return { status: "ok", tab: String(tabId), area, data: await base64Of(await canvas.convertToBlob()), observation };
}

export async function screenshot(
  place: Place & { ref?: string; marks?: boolean },
  signal: AbortSignal,
): Promise<Picture> {
  const tab = await liveTab(place);
  return inTurn(tab.id, signal, async () => {
    const acting = new Acting({ task: place.task, action: "wait", observe: false }, tab, signal);
    try {
      // Like observing, it asks for no grant.
      await acting.top();
      acting.session = await debuggerOf(tab.id);
      return await take(acting, place.ref, place.marks ?? false);
    } finally {
      acting.end();
    }
  });
}
