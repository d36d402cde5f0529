import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import type { Control } from "../../links/page/risk.ts";
import { CONFIRMING, GIVING, type Harm, PRICE_RANGE, SECTION } from "./vocabulary.ts";
import { harmOfCode, harmOfLabel, harmOfProse, isHarmless, says } from "./wording.ts";

// What a control says of itself: its label, its markup and its address.

const LINK_LABEL_LENGTH = 40;
const BUTTON_LABEL_LENGTH = 60;
const READING_PATH =
  /^#|\/(?:docs?|documentation|manual|wiki|help|guides?|blog|news|reference|library|questions|topics|articles?)\//;
const DOCUMENT_PATH = /\.(?:x?html?|md|txt|pdf)$/;
const TOKEN = /[?&][\w-]*(?:nonce|token|csrf|sesskey)\w*=/i;
/** "Delete" and "Remove photo" are commands. Anything longer may be a title, and "Trash" is a place. */
const BARE_DELETE = /^(?:delete|remove|erase|destroy|discard)(?: this| my)?(?: \S+)?$|삭제$|^.{0,2}[删刪]除.{0,2}$/;
const PUBLIC = /^(?:publish(?:ed)?|(?:make )?public|공개|게시|公[开開]|[发發]布)$/;

export function first<T, R>(items: T[], judge: (item: T) => R | undefined): R | undefined {
  return items.map(judge).find((found) => found !== undefined);
}

/** A part of an address that is a few words long may be a command. A longer one is an article's title. */
export function harmOfPath(path: string): Harm | undefined {
  return first(path.split(/[/?&=]/), (part) => (part.split(/[-_+]/).length <= 3 ? harmOfCode(part) : undefined));
}

/** A link mostly just shows something, whatever its title: "DELETE" in a manual, "Buy" in a shop's menu. */
function judgeLink({ labels, path = "" }: Control): Harm | undefined {
  if (READING_PATH.test(path) && !path.includes("?")) return undefined;
  const short = labels.filter((label) => label.length <= LINK_LABEL_LENGTH);
  const decisive = first(short, (label) => harmOfLabel(label, "decisive"));
  if (decisive || DOCUMENT_PATH.test(path)) return decisive;
  // An address that names the act, and an item or token to do it with, acts when it is loaded.
  const acts = /[?\d]/.test(path) ? harmOfPath(path) : undefined;
  const signed = TOKEN.test(path)
    ? (acts ?? harmOfProse(path.slice(path.indexOf("?")).replace(/[+_]/g, " ")))
    : undefined;
  if (signed || !labels.some((label) => /\p{L}{2}/u.test(label))) return signed ?? acts;
  const named = first(short, (label) => harmOfLabel(label, "leading"));
  return named === acts || says(BARE_DELETE, ...short) ? named : undefined;
}

/** A button that bears a price charges it: "$4.99", "Support $5". */
function isPriced(label: string): boolean {
  const isOneSum = amountsIn(label).length === 1 && !says(PRICE_RANGE, label);
  return isOneSum && (says(GIVING, label) || says(CONFIRMING, label));
}

function judgeButton({ labels, hints, opens }: Control): Harm | undefined {
  if (opens && says(SECTION, ...labels)) return first(labels, (label) => harmOfLabel(label, "decisive"));
  const named = first(labels, (label) =>
    harmOfLabel(label, label.length > BUTTON_LABEL_LENGTH ? "leading" : "anywhere"),
  );
  if (named || isHarmless(...labels.filter((label) => /\p{L}{2}/u.test(label)))) return named;
  // An icon, or a label in another language, often has an English name in the markup.
  return labels.some(isPriced) ? "pay" : harmOfCode(hints);
}

export function judgeControl(control: Control): Harm | undefined {
  if (control.kind === "link") return judgeLink(control);
  if (control.kind === "button") return judgeButton(control);
  // A checkbox is named for a thing ("Pay the rent" on a to-do list), unless it is the very switch that publishes.
  return says(PUBLIC, ...control.labels) ? "publish" : undefined;
}
