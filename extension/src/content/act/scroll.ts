import type { Point, ScrollOrder } from "../../links/page/act.ts";
import { pageScroller } from "../dom/clips.ts";
import { elementAt } from "../dom/hit.ts";
import { elementOf } from "../dom/refs.ts";
import { closest } from "../dom/tree.ts";
import { rectOf, styleOf } from "../dom/visible.ts";
import { noteChange } from "./changes.ts";
import { arm } from "./guard.ts";
import { reach, reveal } from "./reach.ts";

/** A scroll's length in pixels. In a small scroller it is a share of its size, so that no row is skipped. */
const STEP = 560;
const SHARE = 0.8;
const FAR = 2 ** 30;

const AXES = {
  vertical: { edge: "top", offset: "scrollTop", size: "clientHeight", extent: "scrollHeight", overflow: "overflowY" },
  horizontal: { edge: "left", offset: "scrollLeft", size: "clientWidth", extent: "scrollWidth", overflow: "overflowX" },
} as const;
type Axis = (typeof AXES)[keyof typeof AXES];

function overflows(element: Element, axis: Axis): boolean {
  return element[axis.extent] > element[axis.size] + 1;
}

function scrollerAround(element: Element | null, axis: Axis): Element | undefined {
  const scrolls = (at: Element): boolean =>
    at !== document.documentElement &&
    // The body's overflow belongs to the viewport, unless the root has its own.
    (at !== document.body || styleOf(document.documentElement).overflow !== "visible") &&
    overflows(at, axis) &&
    /auto|scroll/.test(styleOf(at)[axis.overflow]);
  return element ? closest(element, scrolls) : undefined;
}

/** The document, unless it is locked under a dialog or is an app whose main pane scrolls instead. */
function mainScroller(axis: Axis): Element {
  const root = pageScroller();
  const locked = [document.documentElement, document.body].some((at) => at && styleOf(at)[axis.overflow] === "hidden");
  if (overflows(root, axis) && !locked) return root;
  return scrollerAround(elementAt(innerWidth / 2, innerHeight / 2), axis) ?? root;
}

/** Scrolls by an exact distance. Over a canvas or a map nothing scrolls, so the answer asks for a turn of the wheel. */
export async function scroll(order: ScrollOrder, connection: AbortSignal): Promise<{ moved: number; wheel?: Point }> {
  const { id, point, direction = "down", amount } = order;
  const axis = direction === "left" || direction === "right" ? AXES.horizontal : AXES.vertical;
  const target = id === undefined ? point && elementAt(point.x, point.y) : elementOf(id);
  const inner = scrollerAround(target ?? null, axis);
  const intoView = id !== undefined && target !== inner && order.direction === undefined && amount === undefined;
  if (target instanceof HTMLCanvasElement && !inner && !intoView) {
    const wheel = point ?? (await reach(target));
    arm({ element: target, point: wheel, events: ["wheel"] }, connection);
    return { moved: 0, wheel };
  }
  arm({}, connection).takeOver();
  const scroller = inner ?? mainScroller(axis);
  const position = (): number => (intoView && target ? rectOf(target).top : scroller[axis.offset]);
  const before = position();
  const length = /top|bottom/.test(direction) ? FAR : (amount ?? Math.min(STEP, scroller[axis.size] * SHARE));
  const distance = /up|left|top/.test(direction) ? -length : length;
  if (intoView && target) reveal(target);
  else scroller.scrollBy({ [axis.edge]: distance, behavior: "instant" });
  const moved = Math.round(Math.abs(position() - before));
  if (moved > 0) noteChange();
  return { moved };
}
