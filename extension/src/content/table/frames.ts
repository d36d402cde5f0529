import type { Point } from "../../links/page/act.ts";
import type { Portal } from "../../links/page/table.ts";
import { type Box, intersect } from "../dom/box.ts";
import type { Clip } from "../dom/clips.ts";
import { type FrameElement, frameBox, isFrame } from "../dom/frame-box.ts";
import { elementAt } from "../dom/hit.ts";
import type { Layout } from "../dom/layout.ts";
import { STOP, walk } from "../dom/tree.ts";
import { rectOf } from "../dom/visible.ts";

const GREETING = "jevtab-frame:";
const TOKENS_KEPT = 200;

const senders = new Map<string, PromiseWithResolvers<MessageEventSource | null>>();

/** How a frame element shows its document. */
export function portalOf(frame: FrameElement, layout: Layout): Portal {
  const { x, y, scaleX, scaleY } = frameBox(frame);
  const inward = ({ left, top, right, bottom }: Box): Box => ({
    left: (left - x) / scaleX,
    top: (top - y) / scaleY,
    right: (right - x) / scaleX,
    bottom: (bottom - y) / scaleY,
  });
  let reach: Box = rectOf(frame);
  for (let clip: Clip | undefined = layout.clipAround(frame); clip; clip = clip.outer) {
    reach = intersect(reach, clip.reach);
    if (clip.scrollsX || clip.scrollsY) break;
  }
  const shown = layout.visibleBox(frame);
  const hasSource = frame.matches("[srcdoc], [src]:not([src=''], [src^='about:'], [src^='javascript:'])");
  return { x, y, scaleX, scaleY, hasSource, opening: shown && { shown: inward(shown), reach: inward(reach) } };
}

export function reachesFrame(frame: Element, points: Point[]): boolean {
  return points.some(({ x, y }) => elementAt(x, y) === frame);
}

function senderOf(token: string): PromiseWithResolvers<MessageEventSource | null> {
  const sender = senders.get(token) ?? Promise.withResolvers();
  if (senders.size < TOKENS_KEPT) senders.set(token, sender);
  return sender;
}

function onGreeting(event: MessageEvent): void {
  if (typeof event.data !== "string" || !event.data.startsWith(GREETING)) return;
  // The page expects no such message. Only a listener that it added before this one hears it.
  event.stopImmediatePropagation();
  senderOf(event.data.slice(GREETING.length)).resolve(event.source);
}

export function listenToFrames(until: AbortSignal): void {
  addEventListener("message", onGreeting, { capture: true, signal: until });
}

export function greetParent(token: string): void {
  parent.postMessage(GREETING + token, "*");
}

/** The frame element whose document greets this one with `token`. The browser has no call that tells. */
export async function frameThatSent(token: string): Promise<Element | undefined> {
  const source = await senderOf(token).promise;
  senders.delete(token);
  const sent = (node: Node): boolean => node instanceof Element && isFrame(node) && node.contentWindow === source;
  let owner: Element | undefined = [...document.getElementsByTagName("iframe")].find(sent);
  if (owner) return owner;
  walk(document.documentElement, (node) => {
    if (node instanceof Element && sent(node)) owner = node;
    return owner ? STOP : true;
  });
  return owner;
}
