import { pageScroller } from "../dom/clips.ts";
import { elementAt } from "../dom/hit.ts";
import { Layout, rangeOver } from "../dom/layout.ts";
import { inherited } from "../dom/memo.ts";
import { closest, read } from "../dom/tree.ts";
import { showsText, styleOf } from "../dom/visible.ts";

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const WHITE = "rgb(255, 255, 255)";
/** A box this thin is how pages keep text for screen readers alone. */
const THINNEST = 1.5;

/**
 * The plain colour behind an element, or "" where that is not certain: anything positioned or in a grid may lie over a
 * picture.
 */
const backdropOf = inherited<string>((element, above) => {
  const style = styleOf(element);
  if (style.backgroundImage !== "none") return "";
  if (style.backgroundColor !== TRANSPARENT) return style.backgroundColor;
  if (style.position !== "static" || style.display === "grid") return "";
  return above ?? (style.colorScheme === "normal" && self === top ? WHITE : "");
});

/** A banner or dialog often locks the page's scrolling for as long as it shows. What lies below is still the page. */
export function readingLayout(): Layout {
  const layout = new Layout();
  const { page } = layout;
  if (page.scrollsY) return layout;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  if (middle && closest(middle, (one) => styleOf(one).position === "fixed")) {
    page.reach = { ...page.reach, top: -scrollY, bottom: read(pageScroller(), "scrollHeight") - scrollY };
  }
  return layout;
}

export function isPlaced(layout: Layout, element: Element, box?: DOMRect): boolean {
  const place = layout.place(element, box);
  return place === "in_view" || place === "scrolled_away";
}

/** Whether a person could read a text, at once or after scrolling. */
export function isLegible(layout: Layout, element: Element, text: Text): boolean {
  if (!showsText(element)) return false;
  const style = styleOf(element);
  if (style.color === backdropOf(element) && style.textShadow === "none" && element instanceof HTMLElement)
    return false;
  const box = rangeOver(text).getBoundingClientRect();
  const { reach } = layout.clipInside(element);
  if (Math.min(reach.right - reach.left, reach.bottom - reach.top) < THINNEST) return false;
  return isPlaced(layout, element, box);
}
