import type { Arrival, Delivery, Point, Settled } from "../../links/page/act.ts";
import { closest, rootOf } from "../dom/tree.ts";
import { resetChanges, setActing, watchChanges, watchRoot } from "./changes.ts";

// A page can change between the check of a target and the arrival of the input. The guard looks again when the input
// arrives, ahead of the page's own handlers, and stops what would land on something else.

export const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
export const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];

const CLICK_ENDS = ["pointerup", "mouseup", "click", "contextmenu"];

/** The browser rounds the coordinates of some events. */
const SAME_POINT = 3;

export interface Aim {
  element?: Element;
  /** Where pointer input is expected. Pointer events elsewhere are the user's, and pass. */
  point?: Point;
  events?: string[];
  /** The input is a click, which its first event does not complete. */
  clicks?: boolean;
  /** Whether input that arrives now would reach what was checked. `again` is set for a double click's second press. */
  holds?(again: boolean): boolean;
  /** Runs just before the page gets the input. */
  onArrival?(): void;
  /** Does by script what the input stands for. */
  script?(): void;
  readBack?(): Pick<Settled, "value" | "fault">;
}

export class Guard {
  readonly aim: Aim;
  readonly #armed = new AbortController();
  readonly #leaving = new AbortController();
  arrival: Arrival = "unseen";
  /** The drag that the page began, if it is one of HTML's. */
  dragStart: Event | undefined;
  #blocking = false;
  #unfinished = false;

  constructor(aim: Aim, connection: AbortSignal) {
    this.aim = aim;
    const signal = AbortSignal.any([this.#armed.signal, connection]);
    const listen = (type: string, listener: (event: Event) => void): void =>
      addEventListener(type, listener, { capture: true, signal });
    for (const type of aim.events ?? []) listen(type, (event) => this.#judge(event));
    listen("dragstart", (event) => {
      this.dragStart = event;
    });
    navigation.addEventListener(
      "navigate",
      // The page's own listeners, which may cancel it, run after this one.
      (event) => !event.destination.sameDocument && setTimeout(() => event.defaultPrevented || this.#leaving.abort()),
      { signal },
    );
  }

  /** Aborts when the page begins to navigate. */
  get leaving(): AbortSignal {
    return this.#leaving.signal;
  }

  /** Lets the content script stand in for the debugger, unless its input has come. Should it come later, it is stopped. */
  takeOver(): boolean {
    if (this.arrival !== "unseen") return false;
    this.#blocking = true;
    this.arrival = this.aim.holds?.(false) === false ? "blocked" : "seen";
    if (this.arrival === "seen") report("whole");
    return this.arrival === "seen";
  }

  /** Tells what became of the last stroke and, if the target still has the focus, expects another. */
  nextStroke(): { arrival: Arrival; focused: boolean } {
    const { arrival } = this;
    const focused = this.aim.holds?.(false) !== false;
    if (arrival === "seen" && focused) this.arrival = "unseen";
    return { arrival, focused };
  }

  disarm(): void {
    this.#armed.abort();
  }

  #judge(event: Event): void {
    const { point, holds, onArrival } = this.aim;
    if (!event.isTrusted) return;
    if (point && event instanceof MouseEvent && Math.hypot(event.x - point.x, event.y - point.y) > SAME_POINT) return;
    const first = this.arrival === "unseen";
    if (first && !this.#blocking) {
      this.#blocking = holds?.(false) === false;
      this.arrival = this.#blocking ? "blocked" : "seen";
      if (!this.#blocking) onArrival?.();
    } else if (event.type === "pointerdown") {
      this.#blocking ||= holds?.(true) === false;
    }
    if (this.#blocking) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (this.#unfinished ? CLICK_ENDS.includes(event.type) : first) {
      this.#unfinished = first && this.aim.clicks === true;
      report(this.#unfinished ? "begun" : "whole");
    }
  }
}

let armed: Guard | undefined;
let tell: ((delivery: Delivery) => void) | undefined;

/** Tells the worker at once that input has come, before the page can answer it. */
export function report(delivery: Delivery): void {
  tell?.(delivery);
}

/** Serves one action, until `ended` aborts. */
export function attend(listener: (delivery: Delivery) => void, ended: AbortSignal): Promise<null> {
  tell = listener;
  return new Promise((resolve) =>
    ended.addEventListener("abort", () => {
      armed?.disarm();
      [armed, tell] = [undefined, undefined];
      setActing(false);
      resolve(null);
    }),
  );
}

/**
 * A document's first pointer listener and the loss of its last each cost a rendered frame, and the input's own frame
 * then waits up to 16 ms for its turn. So one that a mouse never calls stays between actions.
 */
function keepsPointerListener(): void {}

/** Begins an action in this frame. What changes from here on is its effect. */
export function arm(aim: Aim, connection: AbortSignal): Guard {
  armed?.disarm();
  watchChanges(connection);
  addEventListener("pointercancel", keepsPointerListener, { signal: connection });
  if (aim.element) closest(aim.element, watchItsRoot);
  resetChanges();
  setActing(true);
  armed = new Guard(aim, connection);
  return armed;
}

function watchItsRoot(element: Element): boolean {
  const root = rootOf(element);
  if (root instanceof ShadowRoot) watchRoot(root);
  return root === document;
}

/** The guard of the action that is under way. */
export function guard(): Guard | undefined {
  return armed;
}
