import type { LeftOutReason } from "../../../../packages/core/src/protocol/observation.ts";
import type { Point } from "../../links/page/act.ts";
import { type Box, encloses, hasArea, pointIn } from "../dom/box.ts";
import type { Clip } from "../dom/clips.ts";
import { elementAt, isApparent, PROBES, pointsOn, surfacesOf } from "../dom/hit.ts";
import { inherited } from "../dom/inherited.ts";
import { type Layout, shownPart } from "../dom/layout.ts";
import { memo, perTask } from "../dom/memo.ts";
import { closest, contains, matches, parentOf, read } from "../dom/tree.ts";
import { isInert, isShown, positionOf, rectOf, styleOf } from "../dom/visible.ts";

/** Whether a person could use an element, and through which box. `scrolled_away` is usable too, after scrolling. */
export type Verdict =
  | { state: "in_view"; box: Box; points: Point[] }
  | { state: "scrolled_away"; box: Box }
  | { state: Exclude<LeftOutReason, "scrolled_away"> };

/** The frames round an element may cover some of its points. */
const POINTS_WANTED = window === top ? 1 : 5;
const CHILDREN_SEARCHED = 20;

function chainOf(innermost: Clip): Clip[] {
  const chain: Clip[] = [];
  for (let clip: Clip | undefined = innermost; clip; clip = clip.outer) chain.push(clip);
  return chain;
}

const modals = perTask(() => [...document.getElementsByTagName("dialog")].filter((dialog) => dialog.matches(":modal")));

/** The absolute boxes that lie directly in an element, and so may be drawn over the rest of it. */
const overlaysIn = memo((holder): Element[] => {
  const children = read(holder, "children");
  const ends =
    children.length > 2 * CHILDREN_SEARCHED
      ? Array.from(
          { length: 2 * CHILDREN_SEARCHED },
          (_, place) => children[(children.length - CHILDREN_SEARCHED + place) % children.length] as Element,
        )
      : [...children];
  return ends.filter(
    (child) => positionOf(child) === "absolute" && styleOf(child).pointerEvents !== "none" && isShown(child),
  );
});

const overlaysOver = inherited<Element[]>((element, above = []) => {
  const own = element instanceof HTMLBodyElement || positionOf(element) !== "static" ? overlaysIn(element) : [];
  return own.length > 0 ? [...above, ...own] : above;
});

/** How high an element is stacked within `holder`. What is not positioned lies under all that is. */
function levelOf(element: Element, holder: Element | null): number {
  let level = -0.5;
  for (let one: Element | null = element; one && one !== holder; one = parentOf(one)) {
    const { position, zIndex } = styleOf(one);
    if (zIndex !== "auto") level = Number(zIndex);
    else if (position !== "static" && level === -0.5) level = 0;
  }
  return level;
}

/** A hit test works only on screen. Off it, a cover is known by its box and its place in the stack. */
function liesUnderOverlay(element: Element, box: Box): boolean {
  return overlaysOver(parentOf(element) ?? element).some((overlay) => {
    if (!encloses(rectOf(overlay), box) || contains(overlay, element) || surfacesOf(element).includes(overlay))
      return false;
    const holder = parentOf(overlay);
    const lead = levelOf(overlay, holder) - levelOf(element, holder);
    return (
      lead > 0 || (lead === 0 && (overlay.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING) !== 0)
    );
  });
}

export class Judge {
  readonly layout: Layout;
  readonly #exposed = new Map<Clip, boolean>();

  constructor(layout: Layout) {
    this.layout = layout;
  }

  verdictOn(element: Element): Verdict {
    const apparent = surfacesOf(element).filter(isApparent);
    if (apparent.length === 0) return { state: "hidden" };
    if (isInert(element)) return { state: "inert" };
    if (modals().length > 0 && !closest(element, (one) => matches(one, ":modal"))) return { state: "behind_modal" };
    const places = apparent.map((surface) => this.layout.place(surface));
    const shown = apparent[places.indexOf("in_view")];
    if (shown) return this.#onScreen(element, shown);
    const away = apparent[places.indexOf("scrolled_away")];
    if (!away) return { state: places.includes("off_canvas") ? "off_canvas" : "clipped" };
    const box = this.layout.extentOf(away);
    if (!this.#isExposed(this.layout.clipAround(away))) return { state: "behind_modal" };
    return liesUnderOverlay(away, box) ? { state: "covered" } : { state: "scrolled_away", box };
  }

  #onScreen(element: Element, surface: Element): Verdict {
    const box = this.layout.extentOf(surface);
    const probes = pointsOn(element, this.layout);
    const points: Point[] = [];
    let next = probes.next();
    for (; !next.done; next = probes.next()) {
      if (points.push(next.value) >= POINTS_WANTED) break;
    }
    if (points.length > 0) return { state: "in_view", box, points };
    const cover = next.done ? next.value : undefined;
    const clip = this.layout.clipAround(surface);
    if (!cover || contains(cover, surface)) return { state: "covered" };
    if (!this.#isExposed(clip)) return { state: "behind_modal" };
    // A sticky header or a banner stays where it is, and scrolling brings the element out from under it.
    const pinned = this.#isPinned(surface);
    const freed = !pinned && chainOf(clip).some((one) => one.scrollsY && !this.#movesWith(cover, one));
    return freed && !liesUnderOverlay(surface, box) ? { state: "scrolled_away", box } : { state: "covered" };
  }

  #isPinned(element: Element, within?: Element): boolean {
    const pin = closest(element, (one) => one === within || positionOf(one) === "sticky");
    return pin !== undefined && pin !== within;
  }

  #movesWith(element: Element, clip: Clip): boolean {
    return chainOf(this.layout.clipInside(element)).includes(clip) && !this.#isPinned(element, clip.element);
  }

  /** Whether any of what scrolls in a clip can be reached now. If none can, a modal or a cover lies over it all. */
  #isExposed(innermost: Clip): boolean {
    let exposed = this.#exposed.get(innermost);
    if (exposed === undefined) {
      const onScreen = chainOf(innermost).flatMap((clip) => {
        const box = (clip.scrollsX || clip.scrollsY || !clip.outer) && shownPart(clip.box, clip.outer);
        return box && hasArea(box) ? [{ clip, box }] : [];
      })[0];
      exposed =
        !onScreen ||
        (onScreen.clip !== innermost
          ? this.#isExposed(onScreen.clip)
          : PROBES.some(([across, down]) => {
              const { x, y } = pointIn(onScreen.box, 0.05 + 0.9 * across, 0.05 + 0.9 * down);
              const hit = elementAt(x, y);
              return hit !== null && this.#movesWith(hit, innermost);
            }));
      this.#exposed.set(innermost, exposed);
    }
    return exposed;
  }
}
