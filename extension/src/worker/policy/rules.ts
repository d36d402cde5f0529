import type { Reason } from "../../../../packages/core/src/protocol/policy.ts";
import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import type { Control, Facts, Gesture, Surroundings } from "../../links/page/risk.ts";
import {
  type Harm,
  harmOfCode,
  harmOfLabel,
  harmOfProse,
  isAdvancing,
  isBill,
  isConfirming,
  isHarmless,
  isMessageField,
  isWarning,
} from "./wording.ts";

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

const LINK_LABEL_LENGTH = 40;
const BUTTON_LABEL_LENGTH = 60;
const READING_PATH =
  /^#|\/(?:docs?|documentation|manual|wiki|help|guides?|blog|news|reference|library|questions|topics)\//;
const DOCUMENT_PATH = /\.(?:x?html?|md|txt|pdf)$/;
const DELETING_KEY = /(?:^|\+)(?:Delete|Backspace|#)$/;
const COMMAND_KEY = /(?:Control|Meta|Alt)\+/;

function first<T, R>(items: T[], judge: (item: T) => R | undefined): R | undefined {
  return items.map(judge).find((found) => found !== undefined);
}

/** A part of an address that is a few words long may be a command. A longer one is an article's title. */
function harmOfPath(path: string): Harm | undefined {
  return first(path.split(/[/?&=]/), (part) => (part.split(/[-_+]/).length <= 3 ? harmOfCode(part) : undefined));
}

/** A link mostly just loads a page, whatever its title: "DELETE" in a manual, "Buy" in a shop's menu. */
function judgeLink({ labels, path = "" }: Control): Harm | undefined {
  if (READING_PATH.test(path) && !path.includes("?")) return undefined;
  const short = labels.filter((label) => label.length <= LINK_LABEL_LENGTH);
  const decisive = first(short, (label) => harmOfLabel(label, "decisive"));
  if (DOCUMENT_PATH.test(path)) return decisive;
  // An address that names the act, and an item or token to do it with, acts when it is loaded.
  const acts = /[?\d]/.test(path) ? harmOfPath(path) : undefined;
  const named = first(short, (label) => harmOfLabel(label, "leading"));
  if (labels.length === 0) return acts;
  return decisive ?? (named === "delete" || named === acts ? named : undefined);
}

/** A checkbox is named for a thing ("Pay the rent" on a to-do list), unless it is the very switch that publishes. */
function judgeToggle({ labels }: Control): Harm | undefined {
  return labels.some((label) => /^(?:publish(?:ed)?|(?:make )?public|공개|게시|公[开開]|[发發]布)$/i.test(label))
    ? "publish"
    : undefined;
}

function judgeWording(control: Control): Harm | undefined {
  if (control.kind === "link") return judgeLink(control);
  if (control.kind === "toggle") return judgeToggle(control);
  const { labels, hints } = control;
  const named = first(labels, (label) =>
    harmOfLabel(label, label.length > BUTTON_LABEL_LENGTH ? "leading" : "anywhere"),
  );
  // An icon, or a label in another language, often has an English name in the markup.
  return (
    named ?? (labels.some((label) => /\p{L}{2}/u.test(label) && isHarmless(label)) ? undefined : harmOfCode(hints))
  );
}

/** "Confirm", "OK" and the like mean whatever the form or dialog around them is about. */
function judgeSetting({ kind, labels, submits, path = "" }: Control, around: Surroundings): Reason | undefined {
  if (kind !== "button" || around.search || labels.some(isHarmless)) return undefined;
  const confirms = labels.some(isConfirming) || (submits && labels.length === 0);
  if (!confirms && !submits && !labels.some(isAdvancing)) return undefined;
  if (around.card) return "card";
  const bulk = first(around.chosen, (option) => harmOfLabel(option, "leading"));
  if (bulk === "delete" || bulk === "publish") return bulk;
  const posted = submits ? harmOfPath(path) : undefined;
  if (posted) return posted;
  if (around.dialog && isWarning(around.text)) return harmOfProse(around.text) ?? "confirm";
  if (!confirms) return undefined;
  if (isBill(around.text)) return "pay";
  const asksOnly = around.dialog && /[?？]/.test(around.text);
  const about = asksOnly ? harmOfProse(around.text) : harmOfLabel(around.heading.replace(/[?？]$/, ""), "leading");
  return about ?? (around.draft ? "send" : undefined);
}

function judgeControls({ controls, around }: Facts): Finding | undefined {
  return first(controls, (control) => {
    const reason = judgeWording(control) ?? (around && judgeSetting(control, around));
    return reason && { reason, target: control.labels[0] };
  });
}

function judgeEnter(facts: Facts, key: string): Finding | undefined {
  const found = judgeControls(facts);
  if (found || facts.around?.search) return found;
  if (facts.around?.card) return { reason: "card" };
  if (isMessageField(facts.label) && !isHarmless(facts.label)) return { reason: "send" };
  return COMMAND_KEY.test(key) ? { reason: "shortcut" } : undefined;
}

/** No page says what its keys do, so a key asks if it is a command, or if the page offers anything harmful. */
function judgeShortcut({ controls }: Facts, key: string): Finding | undefined {
  if (DELETING_KEY.test(key)) return { reason: "delete" };
  return COMMAND_KEY.test(key) || controls.some(judgeWording) ? { reason: "shortcut" } : undefined;
}

/** A thing can be dropped on a bin, or on a "Publish" column. Any other wording there is a neighbour's title. */
function judgeDrop({ controls }: Facts): Finding | undefined {
  return first(controls, (zone) => {
    const reason = judgeWording(zone);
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
  return harmOfProse(message) ?? (isWarning(message) ? "confirm" : undefined);
}
