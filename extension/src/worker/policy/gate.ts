import { JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { ApprovalQuestion, Flagged } from "../../../../packages/core/src/protocol/policy.ts";
import { clip, oneLine } from "../../../../packages/core/src/text/clip.ts";
import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import type { Facts, Gesture } from "../../links/page/risk.ts";
import type { PageFrame } from "../pages/frames.ts";
import { askUser } from "./prompts.ts";
import { judgeDialog, judgeInput, REASONS } from "./rules.ts";
import { state } from "./state.ts";

const SHOWN_LENGTH = 300;
const SUMS_SHOWN = 4;
const NOT_STARTED = { execution_state: "not_started" };

export interface Intent {
  task: string;
  tabId: number;
  gesture: Gesture;
  /** Whatever else makes it the same call, such as the action's name and its text. An approval is bound to it too. */
  call?: unknown;
  flagged?: Flagged;
}

interface Prepared {
  frame: PageFrame;
  facts: Facts;
}

interface OpenDialog {
  site: string;
  type: string;
  message: string;
}

/**
 * Lets input through, after the user's approval if it looks irreversible. `prepare` finds what the input would reach,
 * and sends none. It runs again after an approval, since the page has had time to change.
 */
export async function passGate<P extends Prepared>(
  { task, tabId, gesture, call, flagged }: Intent,
  prepare: () => Promise<P>,
  signal: AbortSignal,
): Promise<P & { approved: boolean }> {
  const first = await prepare();
  const found = judgeInput(gesture, first.facts);
  const reason = found?.reason ?? flagged;
  if (!reason || state.session.unattended) return { ...first, approved: reason !== undefined };

  const bindingOf = ({ frame, facts }: P): string =>
    JSON.stringify([tabId, frame.documentId, gesture, call, facts.identity]);
  const question = {
    task,
    site: first.frame.site,
    action: gesture.kind,
    target: found?.target || first.facts.label,
    context: first.facts.context || undefined,
    sums: reason === "pay" || reason === "card" ? sumsAround(first.facts) : undefined,
    key: gesture.kind === "key" ? gesture.key : undefined,
    paths: gesture.kind === "upload" ? gesture.paths : undefined,
    reason,
  };
  await requireApproval(question, bindingOf(first), signal);
  const second = await prepare();
  if (bindingOf(second) !== bindingOf(first)) throw changedError();
  return { ...second, approved: true };
}

/** A bill ends with its total, so the last sums are kept. */
function sumsAround({ around }: Facts): string[] {
  return [...new Set(amountsIn(around?.text ?? ""))].slice(-SUMS_SHOWN);
}

/** The same, before a JavaScript dialog is accepted. */
export async function passDialogGate(
  { task, tabId, call, flagged }: Omit<Intent, "gesture">,
  current: () => OpenDialog | undefined,
  signal: AbortSignal,
): Promise<{ approved: boolean }> {
  const dialog = current();
  const reason = dialog && (judgeDialog(dialog) ?? flagged);
  if (!reason || state.session.unattended) return { approved: reason !== undefined };

  const bindingOf = (open?: OpenDialog): string => JSON.stringify([tabId, call, open?.site, open?.type, open?.message]);
  const target = clip(oneLine(dialog.message), SHOWN_LENGTH);
  await requireApproval({ task, site: dialog.site, action: "dialog", target, reason }, bindingOf(dialog), signal);
  if (bindingOf(current()) !== bindingOf(dialog)) throw changedError();
  return { approved: true };
}

async function requireApproval(asked: Omit<ApprovalQuestion, "kind">, binding: string, signal: AbortSignal) {
  const answer = await askUser({ kind: "approval", ...asked }, binding, signal).catch((thrown) => {
    throw toJevtabError(thrown).with(NOT_STARTED);
  });
  if (answer === "approve") return;
  const { site, target, reason } = asked;
  const options = { details: { ...NOT_STARTED, approval: { site, target, reason } } };
  const step = `${JSON.stringify(target)} on ${site}`;
  throw answer
    ? new JevtabError("refused", `The user did not approve ${step}.`, options)
    : new JevtabError("needs_approval", `${step} waits for the user's approval: ${REASONS[reason]}.`, options);
}

function changedError(): JevtabError {
  return new JevtabError("stale_ref", "The target changed while the user was being asked, so the approval is void.", {
    details: NOT_STARTED,
  });
}
