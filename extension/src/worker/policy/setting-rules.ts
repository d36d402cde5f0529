import type { Reason } from "../../../../packages/core/src/protocol/policy.ts";
import type { Control, Surroundings } from "../../links/page/risk.ts";
import { first, harmOfPath } from "./control-rules.ts";
import {
  ADJUSTING,
  ADVANCING,
  CHECKOUT,
  CONFIRMING,
  FOR_OTHERS,
  HANDING_IN,
  MESSAGE_FIELD,
  ON_FILE,
  OPEN_QUESTION,
  SUM_FIELD,
  WARNING,
} from "./vocabulary.ts";
import { harmOfLabel, harmOfProse, isBill, isHarmless, says } from "./wording.ts";

// No list of words covers what sites call their buttons. So where the setting is a bill, a written message or a
// warning, the button that goes ahead asks whatever its label, unless that label is known to be harmless.

interface Button extends Control {
  confirms: boolean;
  advances: boolean;
  /** It goes ahead with the form or dialog, by its wording, its style or by submitting. */
  leads: boolean;
  /** It leads, or may do so, since it stands last. */
  proceeds: boolean;
}

type Rule = (button: Button, around: Surroundings) => Reason | undefined;

const JOINING_PATH = /sign-?(?:up|in)|register|login|trial/i;
const DANGEROUS_STYLE = /danger|destructive/i;

const card: Rule = ({ proceeds, submits }, around) => (around.card && (proceeds || submits) ? "card" : undefined);

const bulkAction: Rule = ({ proceeds, submits }, { chosen }) => {
  const harm = first(chosen, (option) => harmOfLabel(option, "leading"));
  return (proceeds || submits) && (harm === "delete" || harm === "publish") ? harm : undefined;
};

const address: Rule = ({ submits, path = "" }) => (submits ? harmOfPath(path) : undefined);

/** Outside a dialog, only the words right beside the button are taken as put to the user. */
const question: Rule = ({ leads, rank }, { dialog, text, beside }) => {
  if (!leads && !(dialog && rank)) return undefined;
  const put = dialog ? text : beside;
  if (says(WARNING, put)) return harmOfProse(put) ?? "confirm";
  const questions = put.split(/(?<=[.!?。！？])/).filter((sentence) => /[?？]$/.test(sentence));
  return first(dialog ? questions : questions.slice(-1), (asked) =>
    says(OPEN_QUESTION, asked) ? undefined : harmOfProse(asked),
  );
};

/** A basket's total comes pages before its payment, so "Next" asks only once the means of payment shows. */
const bill: Rule = ({ leads, proceeds, advances, rank }, { text, filled, dialog, heading, page }) => {
  if ((proceeds || (dialog && rank)) && says(ON_FILE, text)) return "pay";
  const settles = leads || (proceeds && (dialog || says(CHECKOUT, heading, page)));
  return !advances && ((settles && isBill(text)) || (proceeds && says(SUM_FIELD, ...filled))) ? "pay" : undefined;
};

const headed: Rule = ({ leads, proceeds, confirms }, { dialog, heading }) => {
  const harm = harmOfLabel(heading.replace(/[?？]$/, ""), "leading");
  // "Buy tickets" heads every page of a wizard, and "Delete your account" only the last.
  return confirms || (proceeds && dialog) || (leads && harm === "delete") ? harm : undefined;
};

const message: Rule = ({ leads, proceeds, advances }, { draft, filled }) => {
  const isWritten = draft === "beside" || says(MESSAGE_FIELD, ...filled);
  return !advances && ((proceeds && isWritten) || (leads && draft === "around")) ? "send" : undefined;
};

/** One field alone is a look-up. */
const filledForm: Rule = ({ labels, leads, advances }, { filled, heading, posts }) => {
  const handsIn = says(HANDING_IN, ...labels);
  const isForOthers = says(FOR_OTHERS, heading) && filled.length > 0 && (handsIn || !advances);
  return leads && (isForOthers || (handsIn && !advances && posts && filled.length > 1)) ? "send" : undefined;
};

const styled: Rule = ({ leads, hints }) => (leads && DANGEROUS_STYLE.test(hints) ? "confirm" : undefined);

const RULES = [card, bulkAction, address, question, bill, headed, message, filledForm, styled];

/** What a button means by the form, dialog or part of the page around it. */
export function judgeSetting(control: Control, around: Surroundings): Reason | undefined {
  const { kind, labels, submits, rank, path = "" } = control;
  if (kind !== "button" || around.search || isHarmless(...labels)) return undefined;
  if (!submits && JOINING_PATH.test(path)) return undefined;
  const adjusts = says(ADJUSTING, ...labels);
  const confirms = says(CONFIRMING, ...labels) || (submits === true && labels.length === 0);
  const advances = !confirms && says(ADVANCING, ...labels);
  const leads = !adjusts && (confirms || advances || rank === "main");
  const button = { ...control, confirms, advances, leads, proceeds: leads || (!adjusts && rank === "last") };
  return first(RULES, (rule) => rule(button, around));
}
