import { clip } from "../../../../packages/core/src/text/clip.ts";
import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import type { Control, Facts, Gesture } from "../../links/page/risk.ts";
import { labelOf } from "../dom/name.ts";
import { attr } from "../dom/tree.ts";
import { contextOf } from "../table/context.ts";
import { describeButton, describeControl, pathOf } from "./controls.ts";
import { rankOf } from "./group.ts";
import { reachOf } from "./reach.ts";
import { surroundingsOf } from "./surroundings.ts";

const SHOWN_LENGTH = 200;

const serials = new WeakMap<Element, number>();
const lastSeen = new WeakMap<Element, { snapshot: string; identity: number }>();
let issued = 0;

function serialOf(element: Element): number {
  const serial = serials.get(element) ?? ++issued;
  serials.set(element, serial);
  return serial;
}

/** A number that stands for an element in a given state, so that the state itself need not leave the frame. */
function identityOf(element: Element, state: unknown[]): number {
  const snapshot = JSON.stringify(state);
  const seen = lastSeen.get(element);
  if (seen?.snapshot === snapshot) return seen.identity;
  lastSeen.set(element, { snapshot, identity: ++issued });
  return issued;
}

function describe(element: Element, gesture: Gesture): Control | undefined {
  if (gesture.kind === "select") return { kind: "button", labels: [clip(gesture.option, SHOWN_LENGTH)], hints: "" };
  if (gesture.kind === "drop") return describeButton(element);
  if (element instanceof HTMLFormElement) {
    return {
      kind: "button",
      labels: [],
      hints: "",
      path: pathOf(attr(element, "action")),
      submits: true,
      rank: "main",
    };
  }
  const control = describeControl(element);
  return control?.kind === "button" ? { ...control, rank: rankOf(element, control) } : control;
}

/** What a gesture would set off. `element` is the one under the pointer, or the one that has the focus. */
export function factsOf(element: Element, gesture: Gesture): Facts {
  const { effect, elements } = reachOf(element, gesture);
  const controls = elements.flatMap((reached) => describe(reached, gesture) ?? []);
  const subject = (effect === "activate" && elements[0]) || element;
  // Following a link, ticking a box and typing are most of all steps, and need no look at what is around them.
  const needsMore = effect === "enter" || effect === "shortcut" || controls.some(({ kind }) => kind === "button");
  const { around, values } = needsMore ? surroundingsOf(subject) : { around: undefined, values: [] };
  const label = subject === document.body ? document.title : labelOf(subject);
  const context = contextOf(subject) ?? around?.heading ?? "";
  // Classes change as the pointer comes and goes, and the prose around may hold a clock, so neither is bound.
  const wording = controls.map(({ labels, path }) => [labels, path]);
  const bound = [location.href, label, context, wording, around?.heading, amountsIn(around?.text ?? ""), values];
  return {
    effect,
    controls,
    around,
    label: clip(label, SHOWN_LENGTH),
    context: clip(context, SHOWN_LENGTH),
    identity: identityOf(subject, [...bound, elements.map(serialOf)]),
  };
}
