import { activeElement, closest, contains, parentOf } from "../dom/tree.ts";
import { describe, unusable } from "./reach.ts";

export function focused(): Element {
  return activeElement() ?? document.documentElement;
}

/** Gives an element the focus, and makes sure that the page has let it stay there. */
export function takeFocus(element: Element): Element {
  const isInner = (at: Element | null): boolean => at instanceof HTMLElement && at.isContentEditable;
  const host = closest(element, (at) => !isInner(at) || !isInner(parentOf(at))) ?? element;
  const before = focused();
  if (window !== top && !document.hasFocus()) focus();
  if (host instanceof HTMLElement || host instanceof SVGElement) host.focus({ preventScroll: true });
  const now = focused();
  if (contains(host, now)) return now;
  if (now === before) throw unusable(element, "does not take the focus", "Click it first.");
  throw unusable(
    element,
    `hands the focus to the ${describe(now)}`,
    "Observe the page, and write there if that is right.",
  );
}
