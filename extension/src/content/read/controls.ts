import type { Mark } from "../../../../packages/core/src/read/marks.ts";
import { pagerKind } from "../../../../packages/core/src/read/pager.ts";
import { REDACTED } from "../../../../packages/core/src/table/redact.ts";
import { oneLine } from "../../../../packages/core/src/text/clip.ts";
import { idOf } from "../dom/refs.ts";
import { isSecretField } from "../dom/secrets.ts";
import { isDisabled } from "../dom/state.ts";
import { attr, firstIn, matches, parentOf, read } from "../dom/tree.ts";
import { styleOf } from "../dom/visible.ts";

const CONTROL = "a, button, input[type=button], input[type=submit], [role=button], [role=link], [onclick]";
const NO_TEXT = /^(?:radio|checkbox|file|image|color|range)$/;
const LONGEST_PAGER = 200;

/** What a field shows in place of children, or undefined for any other element. */
export function shownValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  if (NO_TEXT.test(element.type)) return "checked" in element && element.checked ? "[x]" : "";
  return element.value && isSecretField(element) ? REDACTED : element.value;
}

function isControl(element: Element): boolean {
  if (matches(element, CONTROL)) return true;
  const parent = parentOf(element);
  return styleOf(element).cursor === "pointer" && parent !== null && styleOf(parent).cursor !== "pointer";
}

function kindOf(control: Element, named: string | undefined): string | undefined {
  const text = shownValue(control) ?? read(control, "textContent") ?? "";
  if (text.length > LONGEST_PAGER) return undefined;
  const picture = firstIn(control, "img[alt]");
  const labels = [text, attr(control, "aria-label"), attr(control, "title"), picture && attr(picture, "alt")].map(
    (label) => oneLine(label ?? "").toLowerCase(),
  );
  const kind = labels.map(pagerKind).find(Boolean);
  if (named !== undefined) return labels.includes(named.toLowerCase()) ? (kind ?? "more") : undefined;
  // The "Next" that posts a form is a wizard's more often than a list's, so the caller has to name it.
  const isButton = control instanceof HTMLButtonElement || control instanceof HTMLInputElement;
  if (isButton && control.type === "submit" && control.form && matches(control.form, "[method=post i]"))
    return undefined;
  return matches(control, "[rel~=next i]") ? "next" : kind;
}

/** Marks a control that leads to more of a list. */
export function markPager(mark: Mark, element: Element, named: string | undefined): void {
  const kind = isControl(element) ? kindOf(element, named) : undefined;
  if (!kind) return;
  const ended =
    isDisabled(element) || matches(element, ".disabled, .disabled > *") || styleOf(element).pointerEvents === "none";
  mark.pager = ended ? "ended" : kind;
  if (!ended) mark.id = idOf(element);
}

/** Marks what scrolls up and down, and gives how far it is scrolled. The page itself needs no number. */
export function markScroller(mark: Mark, element: Element): number {
  const isPage = element === document.documentElement;
  const scroller = isPage ? document.scrollingElement : element;
  if (
    !scroller ||
    (!isPage && (element === document.scrollingElement || !/auto|scroll/.test(styleOf(element).overflowY)))
  )
    return 0;
  const height = read(scroller, "clientHeight");
  const range = read(scroller, "scrollHeight") - height;
  if (range < 2) return 0;
  const scrolled = read(scroller, "scrollTop");
  Object.assign(
    mark,
    { scrolled, range, height },
    isPage ? { y: 0 } : {},
    isPage && self === top ? {} : { id: idOf(element) },
  );
  return scrolled;
}
