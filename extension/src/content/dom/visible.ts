import type { Box } from "./box.ts";
import { inherited } from "./inherited.ts";
import { measured } from "./memo.ts";
import { closest, matches, read } from "./tree.ts";

const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** A plain copy, since each read of a DOMRect is a call into the browser. */
export const rectOf = measured((element): Box & { width: number; height: number } => {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  return { left: x, top: y, right: x + width, bottom: y + height, width, height };
});

/** The computed style. It is live, so one object serves an element for good. */
export function styleOf(element: Element): CSSStyleDeclaration {
  let style = styles.get(element);
  if (!style) {
    style = getComputedStyle(element);
    styles.set(element, style);
  }
  return style;
}

export const displayOf = measured((element) => styleOf(element).display);
export const positionOf = measured((element) => styleOf(element).position);

export function hasBox(element: Element, options?: CheckVisibilityOptions): boolean {
  return options ? Element.prototype.checkVisibility.call(element, options) : isBoxed(element);
}

const isBoxed = measured((element) => Element.prototype.checkVisibility.call(element));

/** The element itself, or for `display: contents` the ancestor in whose box its content is laid out. */
function boxHolderOf(element: Element): Element | undefined {
  return closest(element, (one) => displayOf(one) !== "contents");
}

/** False for `display: none`, collapsed content and what no slot takes. Then nothing below it is rendered either. */
export function isRendered(element: Element): boolean {
  if (hasBox(element)) return true;
  const holder = boxHolderOf(element);
  return holder !== undefined && holder !== element && hasBox(holder);
}

const PAINTED = { opacityProperty: true, visibilityProperty: true };

/** Whether the element is painted, wherever that may be. */
export const isShown = measured((element): boolean => {
  if (hasBox(element, PAINTED)) return true;
  const holder = boxHolderOf(element);
  if (!holder || holder === element) return false;
  return styleOf(element).visibility === "visible" && hasBox(holder, { opacityProperty: true });
});

/** Whether the text directly inside an element can be read: painted, not collapsed, with a size and a colour. */
export function showsText(element: Element): boolean {
  if (!isShown(element) || matches(element, "details:not([open]), canvas, video, audio, iframe, textarea"))
    return false;
  const style = styleOf(element);
  const colourless = /^rgba\(.*, 0\)$/.test(style.color) && !(element instanceof SVGElement);
  if (colourless && !closest(element, (one) => styleOf(one).backgroundClip === "text")) return false;
  if (displayOf(element) !== "inline" && style.contentVisibility === "hidden") return false;
  return Number.parseFloat(style.fontSize) >= 2;
}

const isUnderInert = inherited<boolean>(
  (element, above) => read(element, "inert") === true || (above === true && !matches(element, ":modal")),
);

export function isInert(element: Element): boolean {
  return isUnderInert(element) || styleOf(element).getPropertyValue("interactivity") === "inert";
}
