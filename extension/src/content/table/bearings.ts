import { type Box, encloses, hasArea, touches } from "../dom/box.ts";
import { holdsAtMost, shadowOf } from "../dom/tree.ts";
import { rectOf } from "../dom/visible.ts";
import { type Vicinity, vicinityOf } from "./vicinity.ts";

/** A box with more elements than this may be a long list that scrolls. */
const ENCLOSED_ELEMENTS = 400;

/** Where an element lies against the view. */
export interface Bearing {
  inView: boolean;
  /** Which of its children are near enough to the view to be measured. */
  near: boolean | Set<Node>;
  /** It is small and wholly in view, so what it holds is taken to be. The verdict measures what matters. */
  enclosed: boolean;
}

const FAR: Bearing = { inView: false, near: false, enclosed: false };
const ENCLOSED: Bearing = { inView: true, near: true, enclosed: true };
const ABOVE_ALL: Bearing = { inView: false, near: true, enclosed: false };

/** No count of elements sees into a shadow tree or a slot. */
function hidesItsSize(element: Element): boolean {
  return element instanceof HTMLSlotElement || shadowOf(element) !== null;
}

/** Takes the bearings of a page's elements from the top down, and measures as few of them as it can. */
export class Bearings {
  readonly #view: Box;
  /** A small page has none, and is measured whole. */
  readonly vicinity: Vicinity | undefined;

  constructor(view: Box) {
    this.#view = view;
    this.vicinity = vicinityOf(view);
  }

  of(element: Element, boxed: boolean, above = ABOVE_ALL): Bearing {
    if (above.enclosed && !hidesItsSize(element)) return ENCLOSED;
    if (!(above.near instanceof Set ? above.near.has(element) : above.near)) return FAR;
    const rect = boxed && !above.enclosed ? rectOf(element) : undefined;
    if (rect && this.#encloses(element, rect)) return ENCLOSED;
    // A box with no size says nothing of where its content is.
    const inView = !rect || touches(rect, this.#view) || (!hasArea(rect) && above.inView);
    const children = this.vicinity?.childrenToVisit(element, rect) ?? true;
    return { inView, near: Array.isArray(children) ? new Set(children) : children, enclosed: false };
  }

  #encloses(element: Element, rect: Box): boolean {
    if (!hasArea(rect) || !encloses(this.#view, rect)) return false;
    return holdsAtMost(element, ENCLOSED_ELEMENTS) && !hidesItsSize(element);
  }
}
