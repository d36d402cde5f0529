import { attr } from "../dom/tree.ts";

// A content script cannot see the page's listeners. The worker leaves a probe in the page's own world, which can, and
// the two talk in DOM events, which are synchronous. See worker/observe/probe.ts.

export const CLICKS = 1;
export const HOVERS = 2;

let probe: string | undefined;
let answer = 0;

function hear(event: Event): void {
  answer = Number((event as CustomEvent).detail);
}

function ask(name: string, target: Element | null): number {
  answer = 0;
  // Of all that an event can carry, only a submitter reaches the other world from inside a closed shadow root.
  if (target instanceof HTMLElement || !target) dispatchEvent(new SubmitEvent(name, { submitter: target }));
  else target.dispatchEvent(new Event(name, { composed: true }));
  return answer;
}

/** Starts to use the probe that answers to `name`, and tells whether it is there. */
export function useProbe(name: string | undefined): boolean {
  if (name) addEventListener(`${name}!`, hear);
  probe = name && ask(name, null) !== 0 ? name : undefined;
  return probe !== undefined;
}

/** What an element's own listeners react to. Without the probe, only its attributes can tell. */
export function listenersOf(element: Element): number {
  if (probe) return ask(probe, element);
  const has = (...names: string[]): boolean => names.some((name) => attr(element, name) !== null);
  return (has("onclick", "onmousedown", "ondblclick") ? CLICKS : 0) | (has("onmouseenter", "onmouseover") ? HOVERS : 0);
}

/** Whether a listener on the document or the window may take clicks for any element. */
export function pageMayTakeClicks(): boolean {
  return !probe || (ask(probe, null) & CLICKS) !== 0;
}
