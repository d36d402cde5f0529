import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import type { Point } from "../../links/page/act.ts";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Boxes of one pixel are how pages hide things from all but screen readers. */
const SMALLEST = 1.5;

export function intersect(one: Box, other: Box): Box {
  return {
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

export function union(one: Box, other: Box): Box {
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}

export function hasArea({ left, top, right, bottom }: Box): boolean {
  return right - left >= SMALLEST && bottom - top >= SMALLEST;
}

/** Whether two boxes overlap or share an edge. A box with no size counts. */
export function touches(one: Box, other: Box): boolean {
  return one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left + 1 &&
    outer.top <= inner.top + 1 &&
    outer.right >= inner.right - 1 &&
    outer.bottom >= inner.bottom - 1
  );
}

/** The point at the given fractions of a box's width and height, at least a little inside its edge. */
export function pointIn({ left, top, right, bottom }: Box, across = 0.5, down = 0.5): Point {
  const along = (start: number, end: number, fraction: number): number => {
    const inset = Math.min(2, (end - start) / 2);
    return start + inset + (end - start - 2 * inset) * fraction;
  };
  return { x: along(left, right, across), y: along(top, bottom, down) };
}

export function rectFrom({ left, top, right, bottom }: Box): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}
