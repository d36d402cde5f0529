import type { Point } from "../../links/page/act.ts";
import { type Box, encloses, hasArea, intersect, pointIn } from "./box.ts";
import { bearerOf } from "./image-map.ts";
import { labelsOf } from "./labels.ts";
import { Layout } from "./layout.ts";
import { isDisabled } from "./state.ts";
import {
  childListOf,
  closest,
  contains,
  firstElementOf,
  matches,
  nextElementOf,
  parentOf,
  rootOf,
  shadowOf,
} from "./tree.ts";
import { hasBox, isShown, rectOf, styleOf } from "./visible.ts";

export type Reach = { point: Point } | { cover: Element | undefined };

/** The centre first, then the corners, then the middle of each edge. */
export const PROBES = [
  [0.5, 0.5],
  [0, 0],
  [1, 1],
  [1, 0],
  [0, 1],
  [0.5, 0],
  [0.5, 1],
  [0, 0.5],
  [1, 0.5],
] as const;
const WORKED_BY_LABEL = "input:is([type=checkbox], [type=radio], [type=file], [type=color], [type=submit])";
const LINES_PROBED = 4;
const TAKES_CLICKS = "a[href], button, input, select, textarea, [role=button], [role=link]";
/** Pages make these transparent and draw their own in the same place. */
const OFTEN_REDRAWN =
  "select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [type=color], [type=date])";

/** The innermost element at a point of the viewport, through shadow roots. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); hit && root; root = shadowOf(hit)) {
    let inner: Element | null | undefined = root.elementFromPoint(x, y);
    // Slotted text answers with its host, and not with the element that shows it.
    if (inner === hit && [...childListOf(hit)].some((node) => node instanceof Text && node.data.trim())) {
      inner = root.elementsFromPoint(x, y).find((element) => rootOf(element) === root);
    }
    if (!inner || rootOf(inner) !== root) break;
    hit = inner;
  }
  return hit;
}

/**
 * The elements on which a click works a control: itself, the labels of one that a click alone operates, and the fixed
 * handle of a scripted one, which may be in view when the rest is not.
 */
export function surfacesOf(element: Element): Element[] {
  if (matches(element, TAKES_CLICKS))
    return matches(element, WORKED_BY_LABEL) ? [element, ...labelsOf(element)] : [element];
  const handle = firstElementOf(element);
  return handle && !nextElementOf(handle) && styleOf(handle).position === "fixed" ? [element, handle] : [element];
}

/** Whether a person sees a surface, or what the page has drawn in its place. */
export function isApparent(surface: Element): boolean {
  if (isShown(bearerOf(surface))) return true;
  const parent = parentOf(surface);
  return (
    matches(surface, OFTEN_REDRAWN) && hasBox(surface, { visibilityProperty: true }) && !!parent && isShown(parent)
  );
}

/** The centre of a link that wraps over lines may lie on none of them. */
function partsOf(surface: Element, visible: Box): Box[] {
  const lines = Element.prototype.getClientRects.call(surface);
  const parts = lines.length > 1 ? [...lines].map((line) => intersect(line, visible)).filter(hasArea) : [];
  return parts.length > 0 ? parts.slice(0, LINES_PROBED) : [visible];
}

/** Each probed point at which a click reaches an element, best first. It returns the cover of the first that fails. */
export function* pointsOn(element: Element, layout: Layout): Generator<Point, Element | undefined> {
  const surfaces = surfacesOf(element);
  // A field's floating label lies over it, and hands it the click.
  const isSurface = (one: Element): boolean =>
    one === element || (one instanceof HTMLLabelElement && one.control === element);
  // A disabled control often lets clicks through, and is no less there to be seen.
  const letsThrough = (): boolean => styleOf(element).pointerEvents === "none" && isDisabled(element);
  const onInnerControls: Point[] = [];
  let cover: Element | undefined;
  for (const surface of surfaces) {
    const visible = isApparent(surface) && layout.visibleBox(surface);
    for (const part of visible ? partsOf(surface, visible) : []) {
      for (const [across, down] of PROBES) {
        const point = pointIn(part, across, down);
        const hit = elementAt(point.x, point.y);
        if (!hit) continue;
        if (closest(hit, isSurface)) {
          const taker = closest(hit, (one) => isSurface(one) || matches(one, TAKES_CLICKS));
          if (taker && isSurface(taker)) yield point;
          else onInnerControls.push(point);
        } else if (contains(hit, surface)) {
          if (letsThrough()) yield point;
          else cover ??= hit;
        } else {
          cover ??= hit;
          if (coversWhole(hit, part)) break;
        }
      }
    }
  }
  yield* onInnerControls;
  return cover;
}

function coversWhole(cover: Element, part: Box): boolean {
  if (!(cover instanceof HTMLElement) || !encloses(rectOf(cover), part)) return false;
  const { clipPath, display } = styleOf(cover);
  return clipPath === "none" && display !== "inline";
}

/** Where a click reaches an element now, or else what is in the way. With no cover, it is not on screen. */
export function pointOn(element: Element, layout = new Layout()): Reach {
  const first = pointsOn(element, layout).next();
  return first.done ? { cover: first.value } : { point: first.value };
}
