import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Point } from "../../links/page/act.ts";
import type { Box } from "../dom/box.ts";
import { pointOn, surfacesOf } from "../dom/hit.ts";
import { labelOf, nameOf, textOf } from "../dom/name.ts";
import { elementOf } from "../dom/refs.ts";
import { roleOf } from "../dom/role.ts";
import { isDisabled } from "../dom/state.ts";
import { attr, closest, matches, parentOf, tagOf } from "../dom/tree.ts";
import { isInert, isShown, rectOf, styleOf } from "../dom/visible.ts";
import { animationsEnded, isAnimated, nextFrame, oweFrame } from "./rendering.ts";

/** Limit: how long a target may take to stand still, or its cover to fade, in milliseconds. */
const STILL_MS = 1000;
const NAME_LENGTH = 80;

/** How a message names an element: `button "Save"`, or `div#veil`. */
export function describe(element: Element, label = labelOf(element)): string {
  const role = roleOf(element);
  const id = /^[\w-]{1,40}$/.exec(attr(element, "id") ?? "");
  const kind = role === "generic" ? `${tagOf(element)}${label || !id ? "" : `#${id}`}` : role;
  return clip(kind, NAME_LENGTH) + (label ? ` ${JSON.stringify(clip(label, NAME_LENGTH))}` : "");
}

export function unusable(element: Element, why: string, fix?: string): JevtabError {
  return new JevtabError("target_unusable", `The ${describe(element)} ${why}.`, { fix });
}

/** Names the whole banner or dialog, since the part that was hit may be its padding. */
export function coveredBy(cover: Element | undefined | null): JevtabError {
  if (!cover)
    return new JevtabError("target_unusable", "The target is not on screen, and scrolling does not reveal it.");
  const layer = closest(
    cover,
    (at) => matches(at, "dialog, [role=dialog]") || /fixed|sticky/.test(styleOf(at).position),
  );
  const named = describe(layer ?? cover, nameOf(layer ?? cover) || textOf(layer ?? cover, NAME_LENGTH));
  return new JevtabError("target_covered", `The target is covered by ${named}.`, { details: { cover: named } });
}

/** The worker aims again, and the ref is then bound to the replacement if there is exactly one. */
export function replaced(): JevtabError {
  return new JevtabError("page_changed", "The page keeps replacing the target.");
}

/** The element of a ref as it is now. One that has gone with its row, such as a ticked to-do, is read as it was. */
export function presentForm(id: number | undefined, element: Element): Element {
  try {
    return id === undefined || element.isConnected ? element : elementOf(id);
  } catch (thrown) {
    if (hasCode(thrown, "stale_ref")) return element;
    throw thrown;
  }
}

export function assertEnabled(element: Element): void {
  if (isDisabled(element)) throw new JevtabError("target_disabled", `The ${describe(element)} is disabled.`);
}

export function sameBox(a: Box, b: Box): boolean {
  return Math.max(...[a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom].map(Math.abs)) < 1;
}

/** Waits until an element has the same box in two frames. This also gives the browser time to learn where frames lie. */
export async function untilStill(element: Element): Promise<void> {
  await nextFrame();
  for (const deadline = performance.now() + STILL_MS; performance.now() < deadline; ) {
    const before = rectOf(element);
    await nextFrame();
    if (sameBox(before, rectOf(element))) return;
  }
  throw unusable(element, "keeps moving", "Wait for it to stop, then act again.");
}

export function reveal(element: Element, block: ScrollLogicalPosition = "center"): void {
  oweFrame();
  Element.prototype.scrollIntoView.call(element, { block, inline: "nearest", behavior: "instant" });
}

/** Gives the function that puts an element's scrollers back where they are now. */
function rememberScrolling(element: Element): () => void {
  const offsets: [Element, ScrollToOptions][] = [];
  for (let at = parentOf(element); at; at = parentOf(at))
    offsets.push([at, { top: at.scrollTop, left: at.scrollLeft }]);
  return () => {
    for (const [at, offset] of offsets) at.scrollTo({ ...offset, behavior: "instant" });
  };
}

/** Scrolls to an element if need be, and gives a point where a pointer reaches it. A refusal leaves the page as it was. */
export async function reach(element: Element, careful = false): Promise<Point> {
  const surface = surfacesOf(element).find(isShown) ?? element;
  // A frame can fall between a press and its release, and the release would then miss a target that slides.
  if (isAnimated(surface)) await animationsEnded(STILL_MS);
  const atOnce = careful ? undefined : pointOn(element);
  if (atOnce && "point" in atOnce) return atOnce.point;
  const scrollBack = rememberScrolling(surface);
  let cover: Element | undefined;
  // A sticky header or footer may lie over the middle of a small viewport.
  for (const block of ["center", "start", "end"] as const) {
    reveal(surface, block);
    if ((await animationsEnded(STILL_MS)) || careful) await untilStill(surface);
    if (!element.isConnected) throw replaced();
    const found = pointOn(element);
    if ("point" in found) return found.point;
    cover ??= found.cover;
  }
  scrollBack();
  if (!cover && isInert(element)) throw unusable(element, "is inert", "Close the dialog that is open, then act again.");
  throw coveredBy(cover);
}
