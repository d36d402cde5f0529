import type { Row } from "../decide/decider.ts";
import type { Progress } from "../protocol/rpc/peer.ts";
import type { RunStep } from "../protocol/run/result.ts";
import { clip, oneLine } from "../text/clip.ts";

// How steps and elements read in reasons, progress and results.

export function quoted(text: string): string {
  return JSON.stringify(clip(oneLine(text), 120));
}

export function nameOf({ role, label, context }: Pick<Row, "role" | "label" | "context">): string {
  return `${role} ${quoted(label)}${context ? ` in ${quoted(context)}` : ""}`;
}

/** Text that a goal quotes is its own name. */
export function placeholderOf(name: string): string {
  return name.startsWith('"') ? name : `{{${name}}}`;
}

export function describeStep(step: RunStep): string {
  const { job, operation, role, label, value, confidence, execution_state, note } = step;
  const words = [
    `${step.step}.`,
    job && `[${oneLine(job)}]`,
    operation,
    label !== undefined && (role ? nameOf({ role, label }) : quoted(label)),
    value && `= ${placeholderOf(value)}`,
    `(${confidence === null ? "" : `confidence ${confidence.toFixed(2)}, `}${Math.round(step.elapsed_ms)} ms)`,
    execution_state === "unconfirmed" && "unconfirmed",
    note && `not done: ${oneLine(note)}`,
  ];
  return words.filter(Boolean).join(" ");
}

export function progressOf(step: RunStep): Progress {
  const { job, operation, label, confidence, elapsed_ms: ms } = step;
  return { message: describeStep(step), step: step.step, job, operation, label, confidence, ms };
}
