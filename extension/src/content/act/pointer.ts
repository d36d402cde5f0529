import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Point, PointerAim } from "../../links/page/act.ts";
import type { Facts } from "../../links/page/risk.ts";
import { frameBox, isFrame } from "../dom/frame-box.ts";
import { elementAt } from "../dom/hit.ts";
import { elementOf, idOf } from "../dom/refs.ts";
import { roleOf } from "../dom/role.ts";
import { activeElement, attr, closest, contains, matches } from "../dom/tree.ts";
import { rectOf } from "../dom/visible.ts";
import { factsOf } from "../risk/facts.ts";
import { type Aim, arm, PRESS_EVENTS } from "./guard.ts";
import {
  assertEnabled,
  coveredBy,
  describe,
  presentForm,
  reach,
  replaced,
  sameBox,
  untilStill,
  unusable,
} from "./reach.ts";

const CONTROL =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], [role=menuitem]";
const MOVE_EVENTS = ["pointermove", "mousemove"];

function checkedOf(element: Element): boolean | "mixed" | undefined {
  if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) return element.checked;
  const control = element instanceof HTMLLabelElement && element.control;
  if (control) return checkedOf(control);
  const state = attr(element, "aria-checked") ?? attr(element, "aria-pressed");
  if (state === null) return /checkbox|radio|switch/.test(roleOf(element)) ? false : undefined;
  return state === "mixed" ? state : state === "true";
}

function checking(id: number | undefined, element: Element, wanted: boolean): Pick<Aim, "readBack"> {
  const state = checkedOf(element);
  if (state === undefined) throw unusable(element, "is not a checkbox, radio button or switch", "Use click.");
  if (state && !wanted && /radio/.test(roleOf(element)))
    throw unusable(element, "cannot be unchecked", "Check another.");
  return {
    readBack() {
      const now = presentForm(id, element);
      if (checkedOf(now) === wanted || !now.isConnected) return {};
      return { fault: `The ${describe(now)} was clicked, but it is ${wanted ? "not" : "still"} checked.` };
    },
  };
}

function hitAt({ x, y }: Point): Element {
  const hit = elementAt(x, y);
  if (hit) return hit;
  throw new JevtabError("bad_input", `The point ${x},${y} is outside the viewport of ${innerWidth} by ${innerHeight}.`);
}

function isTwin(a: Element, b: Element): boolean {
  return a.constructor === b.constructor && a.textContent === b.textContent;
}

/** Guards a press on what was hit. The page may replace that with its twin at any time. */
function pressing(hit: Element, point: Point, target: () => Element): Pick<Aim, "events" | "holds"> {
  const box = rectOf(hit);
  return {
    events: PRESS_EVENTS,
    holds(again) {
      const now = elementAt(point.x, point.y);
      if (!now) return false;
      const same = now === hit || (!hit.isConnected && isTwin(now, hit) && contains(target(), now));
      return again ? same || !closest(now, (at) => matches(at, CONTROL)) : same && sameBox(box, rectOf(now));
    },
  };
}

export async function aimPointer(
  { id, point: given, need, careful }: PointerAim,
  connection: AbortSignal,
): Promise<{ facts: Facts; point: Point; hit?: string; already: boolean; newTab: boolean }> {
  const target = id === undefined ? undefined : elementOf(id);
  const presses = need !== "hover" && need !== "drop";
  const wanted = need === "check" || (need === "uncheck" ? false : undefined);
  if (target && presses) assertEnabled(target);
  const check = target && wanted !== undefined ? checking(id, target, wanted) : undefined;
  const point = target ? await reach(target, careful) : (given ?? { x: 0, y: 0 });
  const hit = hitAt(point);
  const element = target ?? closest(hit, (at) => matches(at, CONTROL)) ?? hit;
  // The page has run while the target was being reached.
  if (id !== undefined && elementOf(id) !== target) throw replaced();
  if (presses) assertEnabled(element);
  if (presses && matches(element, "input[type=file]")) throw unusable(element, "opens a file chooser", "Use upload.");
  const guarded = presses ? pressing(hit, point, () => presentForm(id, element)) : { events: MOVE_EVENTS };
  if (need !== "drop") arm({ element, point, clicks: presses && need !== "drag", ...guarded, ...check }, connection);
  return {
    facts: factsOf(hit, { kind: need === "drop" ? "drop" : "click" }),
    point,
    hit: target ? undefined : describe(element),
    already: wanted !== undefined && checkedOf(element) === wanted,
    newTab:
      closest(hit, (at) =>
        matches(at, "a[href][target=_blank i]:not([download], [href^='#'], [href^='javascript:' i])"),
      ) !== undefined,
  };
}

export async function aimThrough(
  { id, point, careful, check }: { id: number; point: Point; careful: boolean; check: boolean },
  connection: AbortSignal,
): Promise<Point> {
  const frame = elementOf(id);
  if (!isFrame(frame)) throw replaced();
  if (careful) await untilStill(frame);
  const box = frameBox(frame);
  const outer = { x: box.x + point.x * box.scaleX, y: box.y + point.y * box.scaleY };
  if (!check) return outer;
  const hit = elementAt(outer.x, outer.y);
  if (hit !== frame) throw coveredBy(hit);
  // A press that this frame gets has missed the child.
  arm({ element: frame, point: outer, events: PRESS_EVENTS, holds: () => false }, connection);
  return outer;
}

export function frameAt(point: Point | undefined): { id: number; point?: Point } | null {
  const element = point ? hitAt(point) : activeElement();
  if (!element || !isFrame(element)) return null;
  const box = frameBox(element);
  return {
    id: idOf(element),
    point: point && { x: (point.x - box.x) / box.scaleX, y: (point.y - box.y) / box.scaleY },
  };
}
