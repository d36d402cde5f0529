import { CLICKS, HOVERS } from "../../links/page/listener-desk.ts";
import { isScroller } from "../dom/clips.ts";
import { isFrame } from "../dom/frame-box.ts";
import { roleOf, WIDGET_ROLES } from "../dom/role.ts";
import { attr, matches, parentOf, tagOf } from "../dom/tree.ts";
import { styleOf } from "../dom/visible.ts";
import { listenersOf } from "./listeners.ts";

/**
 * Why an element may be a row, strongest first. A `widget` says so by its tag or role, a `pointer` by its cursor, and a
 * `listener` only by having one. A `place` is neither, but can be hovered or scrolled.
 */
export type Sign = "widget" | "frame" | "pointer" | "listener" | "place";

export interface Candidate {
  element: Element;
  role: string;
  sign: Sign;
  scrolls?: boolean;
  hoverListener?: boolean;
  /** Hovering it shows a control. */
  reveals?: boolean;
}

/** A quick test for what is a control by its markup. */
export const CONTROL = `a[href], button, input:not([type=hidden]), select, textarea, summary, iframe, [contenteditable], ${[...WIDGET_ROLES].map((role) => `[role=${role}]`)}`;

const OPERATED_ANYWAY = [
  "select",
  "video[controls]",
  "audio[controls]",
  "[role=application][tabindex]",
  "[role=grid][tabindex]:not(:has([tabindex]))",
  ":is([role=gridcell], [role=row], [role=columnheader], [role=grid] td):is([tabindex], [aria-selected])",
  ":is([role=separator], [role=scrollbar])[tabindex][aria-valuenow]",
  // A link or a button stays one, whatever role it claims.
  "a[href], button, input, textarea",
].join();
const DEAD_SUMMARY = "summary:not(details > summary:first-of-type)";

function isWidget(element: Element, role: string): boolean {
  if (WIDGET_ROLES.has(role)) return tagOf(element) !== "summary" || !matches(element, DEAD_SUMMARY);
  return role !== "generic" && matches(element, OPERATED_ANYWAY);
}

/** Whether nothing inside a control can be a control of its own, other than by its markup. */
export function isSealed({ sign, role }: Candidate): boolean {
  return sign === "widget" && !/^(?:tab|option|treeitem|combobox|row|gridcell|columnheader)$/.test(role);
}

/** The cursor is inherited, so it marks only the element where it starts. */
function startsPointer(element: Element): boolean {
  const parent = parentOf(element);
  return !parent || styleOf(parent).cursor !== "pointer";
}

function scriptedSign(element: Element, listeners: number): Sign | undefined {
  const pointer = styleOf(element).cursor === "pointer";
  if (attr(element, "draggable") === "true") return "pointer";
  if (listeners & CLICKS) return pointer ? "pointer" : "listener";
  // The listener may be further up, and take the clicks of many.
  return pointer && startsPointer(element) ? "pointer" : undefined;
}

/** The drawing of which an element is one nameless mark in a series, such as a chart's bar. */
function drawingOf(element: Element): Element | undefined {
  if (!(element instanceof SVGGeometryElement) || matches(element, "[aria-label], [aria-labelledby], :has(> title)"))
    return undefined;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  return (neighbours.some((other) => other?.localName === element.localName) && element.ownerSVGElement) || undefined;
}

/** What makes an element a candidate for the table, if anything does. */
export function candidateOf(element: Element, sealed: boolean): Candidate | undefined {
  if (isFrame(element)) return { element, role: "frame", sign: "frame" };
  const role = roleOf(element);
  if (isWidget(element, role)) return { element, role, sign: "widget" };
  if (element instanceof HTMLLabelElement && element.control) return undefined;
  if (sealed || element instanceof HTMLHtmlElement) return undefined;
  const isPage = element instanceof HTMLBodyElement;
  const listeners = isPage ? 0 : listenersOf(element);
  const scrolls = isScroller(element);
  const hoverListener = (listeners & HOVERS) !== 0 && element instanceof HTMLElement;
  const sign = isPage ? undefined : scriptedSign(element, listeners);
  // Nothing would tell such marks apart, so their drawing stands for them all.
  const drawing = sign === "listener" && drawingOf(element);
  if (drawing) return { element: drawing, role: roleOf(drawing), sign };
  return sign || scrolls || hoverListener
    ? { element, role, sign: sign ?? "place", scrolls, hoverListener }
    : undefined;
}
