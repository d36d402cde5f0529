import { rectOf, styleOf } from "./visible.ts";

export type FrameElement = HTMLIFrameElement | HTMLFrameElement | HTMLObjectElement;

/** A point `p` of the framed document is at `x + p.x * scaleX`, `y + p.y * scaleY` in this one's viewport. */
export interface FrameBox {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
}

export function isFrame(element: Element): element is FrameElement {
  if (element instanceof HTMLObjectElement) return element.contentWindow !== null;
  return element instanceof HTMLIFrameElement || element instanceof HTMLFrameElement;
}

export function frameBox(frame: HTMLElement): FrameBox {
  const rect = rectOf(frame);
  const { paddingLeft, paddingTop } = styleOf(frame);
  // Offset sizes are rounded, so a difference of under a pixel is no scale.
  const scale = (painted: number, laidOut: number): number => (Math.abs(painted - laidOut) < 1 ? 1 : painted / laidOut);
  const scaleX = scale(rect.width, frame.offsetWidth);
  const scaleY = scale(rect.height, frame.offsetHeight);
  return {
    x: rect.left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scaleX,
    y: rect.top + (frame.clientTop + Number.parseFloat(paddingTop)) * scaleY,
    scaleX,
    scaleY,
  };
}
