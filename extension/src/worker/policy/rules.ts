import type { Reason } from "../../../../packages/core/src/protocol/policy.ts";
import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import type { Facts, Gesture } from "../../links/page/risk.ts";
import { first, judgeControl } from "./control-rules.ts";
import { judgeSetting } from "./setting-rules.ts";
import { MESSAGE_FIELD, WARNING } from "./vocabulary.ts";
import { harmOfProse, isHarmless, says } from "./wording.ts";

/** Each reason in words, for the caller. The approval window has its own, in the user's language. */
export const REASONS: Record<Reason, string> = {
  pay: "it looks like paying or ordering",
  send: "it looks like sending",
  publish: "it looks like publishing",
  delete: "it looks like deleting",
  card: "it submits card details",
  confirm: "it confirms something that may not be undone",
  shortcut: "the page may have bound this key to something irreversible",
  upload: "it gives a file to the site",
  model: "Jev judged it irreversible",
  recipe: "this step needed approval when the recipe was saved",
};

export interface Finding {
  reason: Reason;
  /** The label of the control that the input would work, where that is known. */
  target?: string;
}

const DELETING_KEY = /(?:^|\+)(?:Delete|Backspace|#)$/;
const COMMAND_KEY = /(?:Control|Meta|Alt)\+/;

function judgeControls({ controls, around }: Facts): Finding | undefined {
  return first(controls, (control) => {
    const reason = judgeControl(control) ?? (around && judgeSetting(control, around));
    return reason && { reason, target: control.labels[0] };
  });
}

function judgeEnter(facts: Facts, key: string): Finding | undefined {
  const found = judgeControls(facts);
  if (found || facts.around?.search) return found;
  if (facts.around?.card) return { reason: "card" };
  if (says(MESSAGE_FIELD, facts.label) && !isHarmless(facts.label)) return { reason: "send" };
  return COMMAND_KEY.test(key) ? { reason: "shortcut" } : undefined;
}

/** No page says what its keys do, so a key asks if it is a command, or if the page offers anything harmful. */
function judgeShortcut({ controls }: Facts, key: string): Finding | undefined {
  if (DELETING_KEY.test(key)) return { reason: "delete" };
  return COMMAND_KEY.test(key) || controls.some(judgeControl) ? { reason: "shortcut" } : undefined;
}

/** A thing can be dropped on a bin, or on a "Publish" column. Any other wording there is a neighbour's title. */
function judgeDrop({ controls }: Facts): Finding | undefined {
  return first(controls, (zone) => {
    const reason = judgeControl(zone);
    return reason === "delete" || reason === "publish" ? { reason, target: zone.labels[0] } : undefined;
  });
}

/** Why an input needs the user's approval, if it does. */
export function judgeInput(gesture: Gesture, facts: Facts): Finding | undefined {
  if (gesture.kind === "upload") return { reason: "upload" };
  if (gesture.kind === "drop") return judgeDrop(facts);
  const key = gesture.kind === "key" ? gesture.key : "";
  if (facts.effect === "enter") return judgeEnter(facts, key);
  if (facts.effect === "shortcut") return judgeShortcut(facts, key);
  return facts.effect === "activate" ? judgeControls(facts) : undefined;
}

/** Why accepting a JavaScript dialog needs approval, if it does. An alert has no other answer. */
export function judgeDialog({ type, message }: { type: string; message: string }): Reason | undefined {
  if (type === "alert" || type === "beforeunload") return undefined;
  if (amountsIn(message).length > 0) return "pay";
  return harmOfProse(message) ?? (says(WARNING, message) ? "confirm" : undefined);
}
