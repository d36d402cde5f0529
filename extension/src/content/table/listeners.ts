import { CLICKS, HOVERS, LISTENER_DESK, type ListenerDesk } from "../../links/page/listener-desk.ts";
import { viewportClip } from "../dom/clips.ts";
import { attr, holdsAtMost, matches, walk } from "../dom/tree.ts";
import { hasBox, isRendered, rectOf } from "../dom/visible.ts";
import { vicinityOf } from "./vicinity.ts";

/** The debugger lists the listeners of this many elements in about the time that one more question to it takes. */
const PART_SIZE = 2000;

const elements = new Map<number, WeakRef<Element>>();
let listening: Map<Element, number> | undefined;

const desk: ListenerDesk = {
  parts() {
    const root = document.documentElement;
    const view = root && !holdsAtMost(root, PART_SIZE) && viewportClip(false).box;
    const vicinity = view && vicinityOf(view);
    if (!vicinity) return undefined;
    const parts: Element[] = [];
    walk(root, (node) => {
      if (node instanceof Text || !isRendered(node) || matches(node, "a[href], button, input, select, br"))
        return false;
      const rect = hasBox(node) ? rectOf(node) : undefined;
      if (!holdsAtMost(node, PART_SIZE) || !rect) return vicinity.childrenToVisit(node, rect);
      if (vicinity.mayShow(node, rect)) parts.push(node);
      return false;
    });
    return parts;
  },
  learn(numbers, ...nodes) {
    for (const [number, held] of elements) if (!held.deref()) elements.delete(number);
    numbers.forEach((number, place) => {
      const node = nodes[place];
      if (node instanceof Element) elements.set(number, new WeakRef(node));
    });
  },
};

export function openDesk(documentId: string): void {
  Reflect.set(globalThis, LISTENER_DESK + documentId, desk);
}

/** Takes what the debugger has just found. */
export function setListening(found: [number, number][] | undefined): void {
  listening = found && new Map();
  for (const [number, bits] of found ?? []) {
    const element = elements.get(number)?.deref();
    if (element) listening?.set(element, bits);
  }
}

export function elementsTakingClicks(): Element[] {
  return [...(listening ?? [])].flatMap(([element, bits]) => (bits & CLICKS ? element : []));
}

/** What an element's own listeners react to. Without the debugger, only its attributes can tell. */
export function listenersOf(element: Element): number {
  if (listening) return listening.get(element) ?? 0;
  const has = (...names: string[]): boolean => names.some((name) => attr(element, name) !== null);
  return (has("onclick", "onmousedown", "ondblclick") ? CLICKS : 0) | (has("onmouseenter", "onmouseover") ? HOVERS : 0);
}
