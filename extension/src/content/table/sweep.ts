import { type Box, encloses, hasArea, touches } from "../dom/box.ts";
import { areasOf } from "../dom/image-map.ts";
import { roleOf } from "../dom/role.ts";
import { noteShadowRoot } from "../dom/secrets.ts";
import { holdsAtMost, parentNodeOf, shadowOf, tagOf, walk } from "../dom/tree.ts";
import { hasBox, isRendered, rectOf } from "../dom/visible.ts";
import { type Candidate, candidateOf, isSealed } from "./controls.ts";
import { notePageSize, vicinityOf } from "./vicinity.ts";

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
/** A box with more elements than this may be a long list that scrolls. */
const ENCLOSED_ELEMENTS = 400;

interface Level {
  /** Inside a control that nothing scripted can be part of. */
  sealed: boolean;
  inView: boolean;
  /** Which of its children are near enough to the view to be measured. */
  near: boolean | Set<Node>;
  /** It is small and wholly in view, so what it holds is taken to be. The verdict measures what matters. */
  enclosed: boolean;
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

function isEnclosed(element: Element, rect: Box | undefined, view: Box | undefined): boolean {
  return !!view && !!rect && hasArea(rect) && encloses(view, rect) && holdsAtMost(element, ENCLOSED_ELEMENTS);
}

/** Finds the candidates for the table below `root`. */
export function sweep(root: Element, { view, everywhere, unrendered, onShadowRoot }: SweepOptions): Findings {
  const found: Findings = { candidates: [], unrendered: [], texts: [] };
  const listed = new Set<Element>();
  const levels: Level[] = [];
  const vicinity = view && vicinityOf(view);
  let visited = 0;

  const list = (candidate: Candidate): void => {
    if (!listed.has(candidate.element)) found.candidates.push(candidate);
    listed.add(candidate.element);
  };
  const enter = (node: Element | Text): unknown => {
    const above = levels.at(-1);
    if (node instanceof Text) return above?.inView && found.texts.push(node);
    const tag = tagOf(node);
    const tree = parentNodeOf(node);
    if (tree instanceof ShadowRoot) {
      noteShadowRoot(tree);
      onShadowRoot?.(tree);
    }
    if (NO_CONTENT.test(tag)) return false;
    visited++;
    const boxed = unrendered || hasBox(node);
    if (!boxed && !isRendered(node)) {
      if (everywhere || above?.inView) found.unrendered.push(node);
      return false;
    }
    const near = view !== undefined && (above?.near instanceof Set ? above.near.has(node) : above?.near !== false);
    const rect = near && boxed && !above?.enclosed ? rectOf(node) : undefined;
    // A box with no size says nothing of where its content is.
    const inView = near && (!rect || touches(rect, view) || (!hasArea(rect) && above?.inView === true));
    if (tag === "br" && inView) found.texts.push("\n");
    let sealed = above?.sealed ?? false;
    if (inView || everywhere) {
      // A control may be off screen but for a part of it, such as a tall picture or a fixed handle.
      const holder = !everywhere && above?.inView === false && tree instanceof Element && candidateOf(tree, sealed);
      if (holder) list(holder);
      const candidate = candidateOf(node, sealed);
      if (candidate) list(candidate);
      // A styled control may be hidden or far away, and its label all that shows of it.
      const control = node instanceof HTMLLabelElement && node.control;
      if (control) list({ element: control, role: roleOf(control), sign: "widget" });
      for (const area of node instanceof HTMLImageElement ? areasOf(node) : [])
        list({ element: area, role: "link", sign: "widget" });
      sealed ||= Boolean(control) || (candidate !== undefined && isSealed(candidate));
      if (candidate?.role === "textbox") return false;
    }
    if (OWN_CONTENT.test(tag)) return false;
    // No count sees into a shadow tree or a slot.
    const enclosed = (above?.enclosed || isEnclosed(node, rect, view)) && tag !== "slot" && !shadowOf(node);
    const children = near && (!vicinity || enclosed || vicinity.childrenToVisit(node, rect));
    if (!everywhere && !children) return false;
    const listsNear = Array.isArray(children) ? !everywhere || new Set(children) : children;
    levels.push({ sealed, inView, near: listsNear, enclosed });
    return everywhere || children;
  };
  walk(root, enter, () => levels.pop());

  if (view && !vicinity) notePageSize(visited);
  return found;
}
