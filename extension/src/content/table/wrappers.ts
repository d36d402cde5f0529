import { nearest } from "../dom/inherited.ts";
import { labelOf } from "../dom/name.ts";
import { isEditable } from "../dom/state.ts";
import { rawTextOf, textOf } from "../dom/text.ts";
import { allIn, firstIn, matches, parentOf } from "../dom/tree.ts";
import { isShown, rectOf } from "../dom/visible.ts";
import { type Candidate, CONTROL } from "./controls.ts";
import { isRow } from "./rows.ts";

// One control is one row, however many of the elements round it also look like controls.

const CLICKED = /widget|pointer|listener|frame/;

export function fillsViewport(element: Element): boolean {
  const { width, height } = rectOf(element);
  return window === top && Math.min(width, innerWidth) * Math.min(height, innerHeight) > (innerWidth * innerHeight) / 2;
}

function hasOwnText(outer: Element, inner: Candidate[]): boolean {
  const elements = new Set(inner.map(({ element }) => element));
  const skip = (element: Element): boolean => elements.has(element) || matches(element, `${CONTROL}, label`);
  return /[\p{L}\p{N}]/u.test(rawTextOf(outer, 1, skip));
}

/** Whether a scripted element only listens or points on behalf of what it holds, or of the whole page. */
function onlyWraps({ element, sign }: Candidate, inner: Candidate[]): boolean {
  if (sign === "listener" && !matches(element, "canvas, img, video") && fillsViewport(element)) return true;
  const holdsControls =
    inner.length > 0 || (firstIn(element, CONTROL) !== null && allIn(element, CONTROL).some(isShown));
  if (!holdsControls) return false;
  if (sign === "listener" && !isRow(element) && !(element instanceof SVGSVGElement)) return true;
  const [only] = inner;
  return !hasOwnText(element, inner) || (inner.length === 1 && !!only && labelOf(only.element) === textOf(element, 80));
}

/** Of a widget and the single control inside it, the one that adds nothing. */
function lesserOf(outer: Candidate, inner: Candidate): Candidate | undefined {
  const same = outer.role === inner.role && !/link|button|treeitem|menuitem/.test(outer.role);
  if (inner.sign === "frame" || (!same && hasOwnText(outer.element, [inner]))) return undefined;
  const innerDoesTheWork =
    isEditable(inner.element) ||
    matches(inner.element, "select, input") ||
    (inner.role === "link" && /button|cell|row/.test(outer.role));
  return innerDoesTheWork ? outer : inner;
}

/** Takes away each candidate that is only another's wrapper or part. One that also scrolls stays as a place. */
export function withoutWrappers<T extends Candidate>(candidates: T[]): T[] {
  const clicked = new Map(candidates.filter(({ sign }) => CLICKED.test(sign)).map((one) => [one.element, one]));
  const held = new Map<Element, Candidate[]>();
  const dropped = new Set<Candidate>();
  const clickedAround = nearest((element) => clicked.has(element));
  // From the inside out, so that each is judged by what is left of its content.
  for (const candidate of [...clicked.values()].reverse()) {
    const inner = held.get(candidate.element) ?? [];
    const [only] = inner;
    if (candidate.sign === "pointer" || candidate.sign === "listener") {
      if (onlyWraps(candidate, inner)) dropped.add(candidate);
    } else if (only && inner.length === 1) {
      const lesser = lesserOf(candidate, only);
      if (lesser) dropped.add(lesser);
    }
    const parent = parentOf(candidate.element);
    const outer = parent && clickedAround(parent);
    if (!outer) continue;
    const siblings = held.get(outer) ?? [];
    for (const one of [candidate, ...inner]) if (!dropped.has(one)) siblings.push(one);
    held.set(outer, siblings);
  }
  return candidates.flatMap((candidate) => {
    if (!dropped.has(candidate)) return candidate;
    return candidate.scrolls || candidate.hoverListener ? { ...candidate, sign: "place" as const } : [];
  });
}
