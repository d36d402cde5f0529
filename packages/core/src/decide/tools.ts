import type { JevClient } from "../jev/questions.ts";
import { fits, QUESTION_BUDGET, REQUEST_BUDGET, tokensOf } from "../jev/tokens.ts";
import { JevtabError } from "../protocol/errors.ts";
import type { Arguments, Output } from "../protocol/methods/index.ts";
import type { Candidate } from "../protocol/supplied.ts";
import { clip } from "../text/clip.ts";
import { stopwatch } from "../time.ts";
import {
  ABSTAIN,
  type Accounting,
  type Choice,
  type Choosing,
  type Decision,
  type Page,
  type Situation,
} from "./decider.ts";
import { suppliedPage } from "./snapshot.ts";

// From the decision methods' input to a decider's, and from its result to their output. The host and a caller's own
// process both go through here.

/** Limit: the observation of a `choose` or `step`, in estimated tokens. */
const MAX_OBSERVATION_TOKENS = 16_000;
/** How far a caller should scroll for SCROLL_DOWN or SCROLL_UP. */
const SCROLL_PX = 560;

const ABSTENTION: Candidate = { id: ABSTAIN, description: "Do nothing: no candidate fits." };

function accountOf({ provider, model, usage, timing_ms, note }: Accounting): Omit<Accounting, "sent"> {
  return { provider, model, usage, timing_ms, note };
}

export function suppliedSituation({ goal, observation, history, tab }: Arguments<"decide">): Situation {
  if (tab !== undefined) throw new JevtabError("bad_input", "Give an observation or a tab, not both.");
  // The callers of other snapshot tools do not know PRESS_ENTER.
  return { goal, history, page: suppliedPage(observation), without: ["PRESS_ENTER"] };
}

export function decisionOutput(decision: Decision, { elements }: Page): Output<"decide"> {
  const { operation, target = null, option, confidence, operation_probabilities, candidates } = decision;
  return {
    status: "ok",
    operation,
    choice: target?.ref ?? null,
    target,
    option,
    scroll_px: operation.startsWith("SCROLL") ? SCROLL_PX : undefined,
    needs_text: operation === "TYPE_TEXT",
    confidence,
    operation_probabilities,
    target_probabilities: Object.fromEntries(
      candidates.map(({ element, probability }) => [element.index, probability]),
    ),
    // A search of the whole page finds targets that the first table lacks.
    elements: [...new Set([...elements, ...candidates.map(({ element }) => element)])],
    ...accountOf(decision),
  };
}

function descriptionOf({ id, description, tool, arguments: given }: Candidate): string {
  return description || [id, tool, given && JSON.stringify(given)].filter(Boolean).join(" ");
}

export function choosingOf({ goal, observation, history, candidates }: Arguments<"choose">): Choosing {
  if (tokensOf(observation) > MAX_OBSERVATION_TOKENS)
    throw new JevtabError("too_large", `The observation is over the limit of ${MAX_OBSERVATION_TOKENS} tokens.`);
  const options = candidates
    .filter(({ id }) => id !== ABSTAIN)
    .map((candidate) => ({ id: candidate.id, description: descriptionOf(candidate) }));
  return { goal, state: observation, history, options };
}

function candidateWith(id: string, candidates: Candidate[]): Candidate {
  const found = [...candidates, ABSTENTION].find((candidate) => candidate.id === id);
  if (found) return found;
  const ids = clip(candidates.map((candidate) => candidate.id).join(", "), 300);
  throw new JevtabError("not_found", `"${id}" is not a candidate.`, {
    fix: `Use one of: ${ids}.`,
    details: { ok: false },
  });
}

export function validationOutput({ choice_id, candidates }: Arguments<"validate">): Output<"validate"> {
  return { status: "ok", ok: true, candidate: candidateWith(choice_id, candidates) };
}

export function choiceOutput(choice: Choice, candidates: Candidate[]): Output<"choose"> {
  const { id = ABSTAIN, confidence } = choice;
  const probabilities = {
    ...Object.fromEntries(candidates.map((offered) => [offered.id, 0])),
    ...choice.probabilities,
  };
  const candidate = candidateWith(id, candidates);
  return { status: "ok", choice_id: id, confidence, probabilities, candidate, ...accountOf(choice) };
}

export function stepOutput(choice: Choice, candidates: Candidate[], min_confidence: number): Output<"step"> {
  const downgraded = choice.id !== undefined && choice.confidence < min_confidence;
  const output = choiceOutput(downgraded ? { ...choice, id: undefined } : choice, candidates);
  const should_execute = output.choice_id !== ABSTAIN;
  const { tool, arguments: given } = should_execute ? output.candidate : ABSTENTION;
  return {
    ...output,
    execute: { tool: tool ?? null, arguments: given ?? {}, should_execute },
    min_confidence,
    downgraded_to_abstain: downgraded,
    ...(downgraded && {
      suggested_choice_id: choice.id,
      reason: `The confidence, ${choice.confidence}, is below the minimum of ${min_confidence}.`,
    }),
  };
}

export async function askSystemOne(
  jev: JevClient | undefined,
  { state, questions }: Arguments<"systemOne">,
  signal: AbortSignal,
): Promise<Output<"systemOne"> & Pick<Accounting, "sent">> {
  if (!jev)
    throw new JevtabError("bad_usage", "The local provider answers no free questions.", {
      fix: "Choose the jev provider in Jevtab's popup.",
    });
  if (!fits({ state, questions })) {
    const limits = `${QUESTION_BUDGET} tokens with any one question, or ${REQUEST_BUDGET} with all`;
    throw new JevtabError("too_large", `The state is over the limit of ${limits}.`);
  }
  const elapsed = stopwatch();
  const reply = await jev.ask({ state, questions }, signal);
  return { status: "ok", provider: "jev", ...reply, sent: [reply.sent], timing_ms: elapsed() };
}
