import type { Box } from "../dom/box.ts";
import { pageScroller } from "../dom/clips.ts";
import { elementAt } from "../dom/hit.ts";
import { Layout, rangeOver } from "../dom/layout.ts";
import { closest, read } from "../dom/tree.ts";
import { isShown, rectOf, showsText, styleOf } from "../dom/visible.ts";
import { type Ground, groundOf, isFaint } from "./ink.ts";

/** A box this thin is how pages keep text for screen readers alone. */
const THINNEST = 1.5;

/** An element that lays out lines of text. What is found out about it serves all that is inline in it. */
export interface Lines {
  element: Element;
  placed?: boolean;
  ground?: Ground;
}

/** What a person could see, at once or after scrolling. It caches, so it serves one pass over the page. */
export class Sight {
  readonly #layout = new Layout();

  constructor() {
    const { page } = this.#layout;
    const middle = page.scrollsY ? null : elementAt(innerWidth / 2, innerHeight / 2);
    // A banner or dialog often locks the scrolling for as long as it shows. What lies below is still the page.
    if (middle && closest(middle, (one) => styleOf(one).position === "fixed")) {
      page.reach = { ...page.reach, top: -scrollY, bottom: read(pageScroller(), "scrollHeight") - scrollY };
    }
  }

  shows(element: Element): boolean {
    const { width, height } = rectOf(element);
    return width > 2 && height > 2 && isShown(element) && this.#reaches(element);
  }

  /** Whether a text of `element`, which is `lines` itself or inline in it, can be read. */
  isLegible(text: Text, element: Element, lines: Lines): boolean {
    lines.ground ??= groundOf(lines.element);
    if (!showsText(element) || isFaint(element, lines.ground)) return false;
    lines.placed ||= this.#isPlaced(text, lines.element);
    return lines.placed;
  }

  #isPlaced(text: Text, element: Element): boolean {
    const { reach } = this.#layout.clipInside(element);
    if (Math.min(reach.right - reach.left, reach.bottom - reach.top) < THINNEST) return false;
    const measure = (): DOMRect => rangeOver(text).getBoundingClientRect();
    const box = measure();
    if (box.height > 0) return this.#reaches(element, box);
    // In a section with `content-visibility: auto`, text has no box until an element there has been measured.
    rectOf(element);
    return this.#reaches(element, measure());
  }

  #reaches(element: Element, box?: Box): boolean {
    const place = this.#layout.place(element, box);
    return place === "in_view" || place === "scrolled_away";
  }
}
