import { pageScroller } from "../dom/clips.ts";
import { elementAt } from "../dom/hit.ts";
import { Layout } from "../dom/layout.ts";
import { inherited } from "../dom/memo.ts";
import { closest, read } from "../dom/tree.ts";
import { isShown, rectOf, showsText, styleOf } from "../dom/visible.ts";

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const WHITE = "rgb(255, 255, 255)";
/** A box this thin is how pages keep text for screen readers alone. */
const THINNEST = 1.5;

/**
 * The plain colour behind an element, or "" where that is not certain: anything positioned or in a grid may lie over a
 * picture.
 */
const backdropOf = inherited<string>((element, above) => {
  const { backgroundImage, backgroundColor, position, display } = styleOf(element);
  if (backgroundImage !== "none") return "";
  if (backgroundColor !== TRANSPARENT) return backgroundColor;
  if (position !== "static" || display === "grid") return "";
  return above ?? (styleOf(element).colorScheme === "normal" && self === top ? WHITE : "");
});

/** An element that lays out lines of text. What is found out about it serves all that is inline in it. */
export interface Lines {
  element: Element;
  placed?: boolean;
  backdrop?: string;
}

/** What a person could see, at once or after scrolling. It caches, so it serves one pass over the page. */
export class Sight {
  readonly #layout = new Layout();
  /** Every range slows the page's own changes until it is collected, so there is only one. */
  readonly #range = new Range();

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
    if (!showsText(element) || this.#blendsIn(element, lines)) return false;
    lines.placed ||= this.#isPlaced(text, lines.element);
    return lines.placed;
  }

  #blendsIn(element: Element, lines: Lines): boolean {
    const style = styleOf(element);
    const { color } = style;
    lines.backdrop ??= backdropOf(lines.element);
    if (color !== lines.backdrop && (element === lines.element || color !== style.backgroundColor)) return false;
    return color === backdropOf(element) && style.textShadow === "none" && element instanceof HTMLElement;
  }

  #isPlaced(text: Text, element: Element): boolean {
    const { reach } = this.#layout.clipInside(element);
    if (Math.min(reach.right - reach.left, reach.bottom - reach.top) < THINNEST) return false;
    this.#range.selectNodeContents(text);
    return this.#reaches(element, this.#range.getBoundingClientRect());
  }

  #reaches(element: Element, box?: DOMRect): boolean {
    const place = this.#layout.place(element, box);
    return place === "in_view" || place === "scrolled_away";
  }
}
