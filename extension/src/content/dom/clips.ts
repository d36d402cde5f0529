import { type Box, intersect } from "./box.ts";
import { closest, firstElementOf, matches, parentOf, read } from "./tree.ts";
import { displayOf, hasBox, positionOf, rectOf, styleOf } from "./visible.ts";

/** A box that cuts off what is laid out inside it: an element with overflow, or the viewport. */
export interface Clip {
  /** Absent for the viewport. */
  element?: Element;
  /** What shows now. */
  box: Box;
  /** What scrolling could bring into `box`. */
  reach: Box;
  scrollsX: boolean;
  scrollsY: boolean;
  outer?: Clip;
}

const NOTHING: Box = { left: 0, top: 0, right: 0, bottom: 0 };
const EVERYTHING: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** A lazy section that states no height has none. It is taken to have this much, so that it has a place. */
const LAZY_HEIGHT = 2;
const SCROLLING = /auto|scroll/;
const CUT_TO_NOTHING = /^(?:inset\((?:[5-9]\d|100)%|circle\(0(?:px|%)|polygon\((0(?:px|%) 0(?:px|%)(?:, )?)+\))/;
const FIXING = ["transform", "translate", "scale", "rotate", "perspective", "filter", "backdropFilter"] as const;

// https://drafts.csswg.org/css-position/#def-cb
function holdsFixed(element: Element): boolean {
  const style = styleOf(element);
  return (
    FIXING.some((property) => style[property] !== "none") ||
    /paint|layout|strict|content/.test(style.contain) ||
    /transform|perspective|filter/.test(style.willChange) ||
    style.contentVisibility === "auto"
  );
}

export function isOutOfFlow(element: Element): boolean {
  const position = positionOf(element);
  return position === "absolute" || position === "fixed";
}

/** The ancestor that an element is laid out in. Those between the two neither clip nor scroll it. */
export function containerOf(element: Element): Element | null {
  const parent = parentOf(element);
  if (!parent || !isOutOfFlow(element)) return parent;
  if (matches(element, ":modal, :popover-open")) return null;
  const holds = (one: Element): boolean =>
    (positionOf(element) === "absolute" && positionOf(one) !== "static") || holdsFixed(one);
  return closest(parent, (one) => holds(one) && displayOf(one) !== "contents") ?? null;
}

/** What `clip` and `clip-path` leave of an element, if they cut it. Other shapes are left to the hit test. */
export function maskOf(element: Element): Box | undefined {
  const style = styleOf(element);
  if (CUT_TO_NOTHING.test(style.clipPath)) return NOTHING;
  const clip = isOutOfFlow(element) ? style.clip : "";
  if (!clip.startsWith("rect")) return undefined;
  const { left, top, width, height } = rectOf(element);
  const edges = clip.slice(5).split(",").map(Number.parseFloat);
  const edge = (side: number, auto: number): number => (Number.isFinite(edges[side]) ? Number(edges[side]) : auto);
  return {
    top: top + edge(0, 0),
    right: left + edge(1, width),
    bottom: top + edge(2, height),
    left: left + edge(3, 0),
  };
}

/** The element whose `overflow` belongs to the viewport. https://drafts.csswg.org/css-overflow/#overflow-propagation */
function viewportSource(): Element {
  const root = document.documentElement;
  return styleOf(root).overflow === "visible" ? (document.body ?? root) : root;
}

type Flow = { direction: string; writingMode: string; flexDirection?: string };

function scrolling(box: Box, scroller: Element, style: Flow, mayX: boolean, mayY: boolean): Clip {
  const spareX = mayX ? read(scroller, "scrollWidth") - read(scroller, "clientWidth") : 0;
  const spareY = mayY ? read(scroller, "scrollHeight") - read(scroller, "clientHeight") : 0;
  const [x, y] = [mayX ? read(scroller, "scrollLeft") : 0, mayY ? read(scroller, "scrollTop") : 0];
  // Where content starts from the right or the bottom, offsets count down from zero.
  const fromRight = (style.direction === "rtl") !== (style.flexDirection === "row-reverse");
  const before = x < 0 || (x === 0 && (fromRight || style.writingMode.endsWith("-rl"))) ? spareX + x : x;
  const above = y < 0 || (y === 0 && style.flexDirection === "column-reverse") ? spareY + y : y;
  const reach = {
    left: box.left - before,
    top: box.top - above,
    right: box.right + spareX - before,
    bottom: box.bottom + spareY - above,
  };
  return { box, reach, scrollsX: spareX > 1, scrollsY: spareY > 1 };
}

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

/** The viewport as the page's content meets it, or as fixed boxes do, which no scrolling moves. */
export function viewportClip(scrolls: boolean): Clip {
  const { width = innerWidth, height = innerHeight } = visualViewport?.scale === 1 ? visualViewport : {};
  const { overflowX, overflowY } = styleOf(viewportSource());
  const may = (overflow: string): boolean => scrolls && !/hidden|clip/.test(overflow);
  const style = styleOf(document.body ?? document.documentElement);
  const box = { left: 0, top: 0, right: width, bottom: height };
  const flow = { direction: style.direction, writingMode: style.writingMode };
  return scrolling(box, pageScroller(), flow, may(overflowX), may(overflowY));
}

/** A section that the browser has not laid out yet has a stand-in height. Scrolling to it makes room for all of it. */
function lazyClipOf(element: Element): Clip | undefined {
  if (styleOf(element).contentVisibility !== "auto") return undefined;
  const first = firstElementOf(element);
  if (!first || !hasBox(first) || hasBox(first, { contentVisibilityAuto: true })) return undefined;
  const { left, top, right, bottom } = rectOf(element);
  const box = { left, top: Math.min(top, bottom - LAZY_HEIGHT), right, bottom };
  return { element, box, reach: { ...box, bottom: Infinity }, scrollsX: false, scrollsY: true };
}

/** How an element clips its content, if it does. */
export function clipOf(element: Element): Clip | undefined {
  const isBox = !/^(?:inline|contents|table-row.*)$/.test(displayOf(element));
  const lazy = isBox && lazyClipOf(element);
  if (lazy) return lazy;
  const style = styleOf(element);
  const mask = maskOf(element);
  const contained = isBox && /paint|strict|content/.test(style.contain);
  const cuts =
    (contained || (isBox && style.overflow !== "visible")) &&
    element !== document.documentElement &&
    element !== viewportSource();
  if (!cuts) return mask && { element, box: mask, reach: mask, scrollsX: false, scrollsY: false };
  const { overflowX, overflowY } = style;
  const rect = rectOf(element);
  const { left, right } = contained || overflowX !== "visible" ? rect : EVERYTHING;
  const { top, bottom } = contained || overflowY !== "visible" ? rect : EVERYTHING;
  const box = intersect({ left, top, right, bottom }, mask ?? EVERYTHING);
  return { element, ...scrolling(box, element, style, SCROLLING.test(overflowX), SCROLLING.test(overflowY)) };
}

/** Whether a person can scroll an element's content. */
export function isScroller(element: Element): boolean {
  // Overflow cannot be visible one way and scroll the other, and this is the quicker property to read.
  if (styleOf(element).overflowY === "visible") return false;
  const clip = SCROLLING.test(styleOf(element).overflow) ? clipOf(element) : undefined;
  return clip !== undefined && (clip.scrollsX || clip.scrollsY);
}
