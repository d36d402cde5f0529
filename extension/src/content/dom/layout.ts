import { type Box, hasArea, intersect, touches, union } from "./box.ts";
import { type Clip, clipOf, containerOf, maskOf, viewportClip } from "./clips.ts";
import { bearerOf, shapeOf } from "./image-map.ts";
import { inherited } from "./inherited.ts";
import { firstElementOf, STOP, walk } from "./tree.ts";
import { displayOf, isShown, positionOf, rectOf, styleOf } from "./visible.ts";

/** A person can see the first two, at once or after scrolling. */
export type Placement = "in_view" | "scrolled_away" | "off_canvas" | "clipped";

const NODES_MEASURED = 50;

let range: Range | undefined;

/** Every range slows the page's own changes until it is collected, so one serves all. It holds until the next call. */
export function rangeOver(text: Text, start = 0, end = text.length): Range {
  range ??= new Range();
  range.setStart(text, start);
  range.setEnd(text, end);
  return range;
}

/** An inline box is one line high, however tall the picture or the block that it holds. */
function withPicture(element: Element, own: Box): Box {
  const content = firstElementOf(element);
  if (!content || displayOf(element) !== "inline") return own;
  const box = rectOf(content);
  return hasArea(box) && touches(box, own) && isShown(content) ? union(own, box) : own;
}

/** Where an element is painted. One with no size of its own, such as a link round a float, is where its content is. */
export function extentOf(element: Element): Box {
  if (element instanceof HTMLAreaElement) return shapeOf(element, rectOf(bearerOf(element)));
  const own = rectOf(element);
  if (hasArea(own)) return withPicture(element, own);
  if (styleOf(element).overflow !== "visible") return own;
  let extent: Box | undefined;
  let budget = NODES_MEASURED;
  walk(element, (node) => {
    if (--budget < 0) return STOP;
    const box = node instanceof Text ? rangeOver(node).getBoundingClientRect() : rectOf(node);
    if (!hasArea(box)) return node instanceof Element && styleOf(node).overflow === "visible";
    if (node instanceof Text || isShown(node)) extent = union(extent ?? box, box);
    return false;
  });
  // A "stretched" link has a pseudo-element that fills its card.
  const stretched = (pseudo: string): boolean => {
    const { content, position, inset } = getComputedStyle(element, pseudo);
    return content !== "none" && position === "absolute" && inset === "0px";
  };
  if (extent || !(element instanceof HTMLAnchorElement) || !["::after", "::before"].some(stretched))
    return extent ?? own;
  return rectOf(element.offsetParent ?? element);
}

/** What the documents round a frame leave of its viewport: what they show now, and what scrolling them could. */
export interface Opening {
  shown: Box;
  reach: Box;
}

function narrowed(clip: Clip, opening: Opening | undefined): Clip {
  if (!opening) return clip;
  const reach = clip.scrollsX || clip.scrollsY ? clip.reach : intersect(clip.reach, opening.reach);
  return { ...clip, box: intersect(clip.box, opening.shown), reach };
}

interface Measures {
  extent: Box;
  /** What the element's own mask leaves of its extent. */
  unmasked: Box;
  clip: Clip;
}

/** What clips and scrolls each element. It caches, so make a new one after anything has scrolled or changed. */
export class Layout {
  readonly page: Clip;
  readonly screen: Clip;
  readonly #measures = new Map<Element, Measures>();

  constructor(opening?: Opening) {
    this.page = narrowed(viewportClip(true), opening);
    this.screen = narrowed(viewportClip(false), opening);
  }

  /** The nearest clip that an element's own content meets. */
  readonly clipInside = inherited<Clip>((element, above) => {
    const outer = above ?? this.#viewportOf(element);
    const own = clipOf(element);
    return own ? { ...own, outer } : outer;
  }, containerOf);

  clipAround(element: Element): Clip {
    return this.#measure(element).clip;
  }

  extentOf(element: Element): Box {
    return this.#measure(element).extent;
  }

  /** Where an element is, by geometry alone. With `content`, where that box of its content is, such as a text's. */
  place(element: Element, content?: Box): Placement {
    const [start, innermost] = this.#start(element, content);
    if (shownPart(start, innermost)) return "in_view";
    if (!hasArea(start)) return "clipped";
    let box = start;
    for (let clip: Clip | undefined = innermost; clip; clip = clip.outer) {
      box = intersect(box, clip.reach);
      if (!hasArea(box)) return clip.element ? "clipped" : "off_canvas";
      // Scrolling can bring it anywhere in the scroller's box.
      if (clip.scrollsX) box = { ...box, left: clip.box.left, right: clip.box.right };
      if (clip.scrollsY) box = { ...box, top: clip.box.top, bottom: clip.box.bottom };
    }
    return "scrolled_away";
  }

  /** The part of an element, or of a box of its content, that is on screen. */
  visibleBox(element: Element, content?: Box): Box | undefined {
    return shownPart(...this.#start(element, content));
  }

  #start(element: Element, content: Box | undefined): [Box, Clip] {
    if (content) return [content, this.clipInside(element)];
    const { unmasked, clip } = this.#measure(element);
    return [unmasked, clip];
  }

  #measure(element: Element): Measures {
    let measures = this.#measures.get(element);
    if (!measures) {
      const extent = extentOf(element);
      const container = containerOf(bearerOf(element));
      const clip = container ? this.clipInside(container) : this.#viewportOf(element);
      const mask = maskOf(element);
      measures = { extent, unmasked: mask ? intersect(extent, mask) : extent, clip };
      this.#measures.set(element, measures);
    }
    return measures;
  }

  #viewportOf(element: Element): Clip {
    return positionOf(element) === "fixed" ? this.screen : this.page;
  }
}

/** What is left of a box by a clip and all those around it. */
export function shownPart(box: Box, innermost: Clip | undefined): Box | undefined {
  let part = box;
  for (let clip = innermost; clip; clip = clip.outer) part = intersect(part, clip.box);
  return hasArea(part) ? part : undefined;
}
