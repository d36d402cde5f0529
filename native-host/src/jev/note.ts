import type { Accounting, Choice, Decision } from "../../../packages/core/src/decide/decider.ts";
import { nameOf } from "../../../packages/core/src/decide/state.ts";
import type { Odds, TimelineNote } from "../../../packages/core/src/protocol/links/host/panel.ts";

function oddsOf(probabilities: Record<string, number>): Odds[] {
  return Object.entries(probabilities).map(([label, probability]) => ({ label, probability }));
}

type Note = Omit<TimelineNote, "method" | "task">;

export function costNote({ provider, model, sent, usage, timing_ms }: Accounting): Note {
  return { provider, model, sent, tokens: usage.input_tokens, timing: { decide_ms: timing_ms } };
}

/** What the diagnostics panel shows of a decision or a choice. */
export function noteOf(result: Decision | Choice): Note {
  const common = { ...costNote(result), confidence: result.confidence };
  if (!("operation" in result)) return { ...common, target: result.id, candidates: oddsOf(result.probabilities) };
  return {
    ...common,
    operation: result.operation,
    target: result.target && nameOf(result.target),
    operations: oddsOf(result.operation_probabilities),
    candidates: result.candidates.map(({ element, probability }) => ({ label: nameOf(element), probability })),
  };
}
