import type { Rect } from "../protocol/observation.ts";

/** A rect in whole pixels, as the table gives it. */
export function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
