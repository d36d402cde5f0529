import type { Box } from "../dom/box.ts";
import { areasOf } from "../dom/image-map.ts";
import { roleOf } from "../dom/role.ts";
import { noteShadowRoot } from "../dom/secrets.ts";
import { ELEMENTS_ONLY, parentNodeOf, shadowOf, tagOf, walk } from "../dom/tree.ts";
import { hasBox, isRendered } from "../dom/visible.ts";
import { type Bearing, Bearings } from "./bearings.ts";
import { type Candidate, candidateOf, isSealed } from "./controls.ts";
import { notePageSize } from "./vicinity.ts";

/** What one pass over the page found, in page order. */
export interface Findings {
  candidates: Candidate[];
  /** The outermost elements that are not rendered. */
  unrendered: Element[];
  /** Text nodes that may be in view, and the line breaks between them. */
  texts: (Text | "\n")[];
}

const NO_CONTENT = /^(?:head|script|style|template|noscript|link|meta|defs|symbol)$/;
const OWN_CONTENT = /^(?:select|textarea|iframe|video|audio|canvas)$/;

interface Level {
  /** Inside a control that nothing scripted can be part of. */
  sealed: boolean;
  bearing: Bearing | undefined;
}

export interface SweepOptions {
  /** The part of the viewport whose text is wanted, and its controls. */
  view?: Box;
  /** Controls outside `view` are wanted too. */
  everywhere?: boolean;
  /** So are those that are not rendered. */
  unrendered?: boolean;
  onShadowRoot?: (root: ShadowRoot) => void;
}

/** The controls that an element shows on their behalf: a styled one may be hidden or far away, and an area has no box. */
function standsFor(element: Element): Candidate[] {
  if (element instanceof HTMLImageElement)
    return areasOf(element).map((area) => ({ element: area, role: "link", sign: "widget" }));
  const control = element instanceof HTMLLabelElement && element.control;
  return control ? [{ element: control, role: roleOf(control), sign: "widget" }] : [];
}

/** Finds the candidates for the table below `root`. */
export function sweep(root: Element, { view, everywhere, unrendered, onShadowRoot }: SweepOptions): Findings {
  const found: Findings = { candidates: [], unrendered: [], texts: [] };
  const listed = new Set<Element>();
  const levels: Level[] = [];
  const bearings = view && new Bearings(view);
  let visited = 0;

  const list = (candidate: Candidate | undefined): void => {
    if (!candidate || listed.has(candidate.element)) return;
    found.candidates.push(candidate);
    listed.add(candidate.element);
  };
  const enter = (node: Element | Text): unknown => {
    const above = levels.at(-1);
    const withinView = above?.bearing?.inView;
    if (node instanceof Text) return withinView && found.texts.push(node);
    const tag = tagOf(node);
    if (NO_CONTENT.test(tag)) return false;
    visited++;
    const boxed = unrendered || hasBox(node);
    if (!boxed && !isRendered(node)) {
      if (everywhere || withinView) found.unrendered.push(node);
      return false;
    }
    const bearing = bearings?.of(node, boxed, above?.bearing);
    if (tag === "br" && bearing?.inView) found.texts.push("\n");
    let sealed = above?.sealed ?? false;
    if (everywhere || bearing?.inView) {
      // A control may be off screen but for a part of it, such as a tall picture or a fixed handle.
      const holder = !everywhere && withinView === false && parentNodeOf(node);
      if (holder instanceof Element) list(candidateOf(holder, sealed));
      const candidate = candidateOf(node, sealed);
      list(candidate);
      for (const control of standsFor(node)) {
        list(control);
        sealed = true;
      }
      sealed ||= candidate !== undefined && isSealed(candidate);
      if (candidate?.role === "textbox") return false;
    }
    const children = everywhere || (bearing?.near ?? false);
    if (!children || OWN_CONTENT.test(tag)) return false;
    const shadow = shadowOf(node);
    if (shadow) {
      noteShadowRoot(shadow);
      onShadowRoot?.(shadow);
    }
    levels.push({ sealed, bearing });
    if (children !== true) return [...children];
    return bearing?.inView || ELEMENTS_ONLY;
  };
  walk(root, enter, () => levels.pop());

  if (bearings && !bearings.vicinity) notePageSize(visited);
  return found;
}
