import { type Box, touches } from "../dom/box.ts";
import { extentOf } from "../dom/layout.ts";
import { childrenOf, firstChildOf, nextOf, parentOf, read, shadowOf } from "../dom/tree.ts";
import { hasBox, rectOf, styleOf } from "../dom/visible.ts";
import { forgetStrays, isStray, LONG_LIST, liveStrays } from "./strays.ts";

/** Negative margins and tall inline content move a box a little way out of its parent's. */
const MARGIN = 300;
const ORDER_SAMPLES = 12;
/** Up to this many elements, reading all of a page costs less than keeping track of its strays. */
const SMALL_PAGE = 1000;

let largeByShadows = false;

function inPageOrder(one: Node, other: Node): number {
  return Node.prototype.compareDocumentPosition.call(one, other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** Tells which parts of a large page can hold anything that is in view. */
export class Vicinity {
  readonly #view: Box;
  readonly #near: Box;
  /** For each ancestor of a stray that is near, its children on the way there. */
  readonly #ways = new Map<Element, Set<Element>>();

  constructor(view: Box) {
    const { left, top, right, bottom } = view;
    this.#view = view;
    this.#near = { left: left - MARGIN, top: top - MARGIN, right: right + MARGIN, bottom: bottom + MARGIN };
    for (const stray of liveStrays(this.#near)) {
      if (!this.#isNear(stray, rectOf(stray))) continue;
      for (let child = stray, parent = parentOf(child); parent; child = parent, parent = parentOf(child)) {
        const ways = this.#ways.get(parent);
        this.#ways.set(parent, (ways ?? new Set<Element>()).add(child));
        if (ways) break;
      }
    }
  }

  /** Whether an element, or anything in it, may be in view. */
  mayShow(element: Element, rect: Box): boolean {
    return this.#ways.has(element) || this.#isNear(element, rect, this.#view);
  }

  /** Which children of an element to visit: all, none, or those listed. */
  childrenToVisit(element: Element, rect: Box | undefined): boolean | Node[] {
    const ways = this.#ways.get(element);
    if (rect && !this.#isNear(element, rect)) return ways ? [...ways].sort(inPageOrder) : false;
    const holder = shadowOf(element) ?? element;
    const count = holder instanceof Element ? read(holder, "childElementCount") : holder.childElementCount;
    if (count <= LONG_LIST && !(element instanceof HTMLSlotElement)) return true;
    const children =
      element instanceof HTMLSlotElement
        ? element.assignedElements()
        : holder instanceof Element
          ? read(holder, "children")
          : holder.children;
    const stretch = children.length > LONG_LIST && this.#nearStretch(children);
    if (!stretch) return true;
    const [before, after] = stretch;
    const nodes: Node[] = [];
    if (element instanceof HTMLSlotElement) {
      const assigned = childrenOf(element);
      nodes.push(...assigned.slice(before ? assigned.indexOf(before) : 0, after && assigned.indexOf(after)));
    } else {
      for (let node = before ?? firstChildOf(holder); node && node !== after; node = nextOf(node)) nodes.push(node);
    }
    const apart = [...(ways ?? [])].filter((child) => !nodes.includes(child)).sort(inPageOrder);
    const later = apart.filter((child) => !nodes[0] || inPageOrder(nodes[0], child) < 0);
    return [...apart.slice(0, apart.length - later.length), ...nodes, ...later];
  }

  #isNear(element: Element, rect: Box, near = this.#near): boolean {
    if (touches(rect, near)) return true;
    // Content can spill out of its box, downward and sideways: a carousel's track, or a column of a fixed height.
    // Only a link's picture reaches upward.
    if (rect.top > near.bottom) return element instanceof HTMLAnchorElement && touches(extentOf(element), near);
    const spill = read(element, "scrollWidth");
    const spilled = {
      left: rect.right - spill,
      top: rect.top,
      right: rect.left + spill,
      bottom: Math.max(rect.bottom, rect.top + read(element, "scrollHeight")),
    };
    return touches(spilled, near) && styleOf(element).overflow !== "hidden";
  }

  /** The last child of a long list that lies above, and the first that lies below; nothing if they are out of order. */
  #nearStretch(children: ArrayLike<Element>): [Element | undefined, Element | undefined] | undefined {
    const { length } = children;
    const inFlowFrom = (start: number, end: number): { place: number; rect: Box } | undefined => {
      for (let place = start; place < end; place++) {
        const child = children[place] as Element;
        if (!isStray(child) && hasBox(child)) return { place, rect: rectOf(child) };
      }
      return undefined;
    };
    let lastTop = -Infinity;
    for (let sample = 0; sample < ORDER_SAMPLES; sample++) {
      const start = Math.floor((sample * (length - 1)) / (ORDER_SAMPLES - 1));
      const top = inFlowFrom(start, Math.min(start + 10, length))?.rect.top ?? lastTop;
      if (top < lastTop - 10) return undefined;
      lastTop = top;
    }
    const firstWhere = (test: (rect: Box) => boolean): number => {
      let [low, high] = [0, length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const found = inFlowFrom(middle, high);
        if (!found || test(found.rect)) high = middle;
        else low = found.place + 1;
      }
      return low;
    };
    // Boxes on one line differ in height, so the search goes by their tops and then backs up over the last line.
    let first = firstWhere(({ top }) => top >= this.#near.top);
    const lineTop = first > 0 ? rectOf(children[first - 1] as Element).top : undefined;
    if (lineTop !== undefined) first = firstWhere(({ top }) => top >= lineTop);
    return [children[first - 1], children[firstWhere(({ top }) => top > this.#near.bottom)]];
  }
}

/** Shadow trees can make a page large that the document's own count calls small. */
export function notePageSize(elements: number): void {
  largeByShadows = elements > 3 * SMALL_PAGE;
}

/** The vicinity of a view, or nothing if the page is small enough to read whole. */
export function vicinityOf(view: Box): Vicinity | undefined {
  if (largeByShadows || document.getElementsByTagName("*").item(SMALL_PAGE)) return new Vicinity(view);
  forgetStrays();
  return undefined;
}
