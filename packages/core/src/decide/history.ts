import * as z from "zod";
import { type PastStep, REFUSAL } from "./decider.ts";

const text = z.string().optional().catch(undefined);
const labelled = z.object({ label: z.string() }).transform(({ label }) => label);

/** A step as `decide` printed it, or as a caller wrote it. */
const step = z.object({
  operation: text,
  action: text,
  target: z.union([z.string(), labelled]).optional().catch(undefined),
  label: text,
  value: text,
});

/** What code can tell from a caller's history. Steps in free text, and refusals, are for Jev alone. */
export function pastSteps(history: unknown[]): PastStep[] {
  return history.flatMap((given) => {
    const { action, label, operation = action, target = label, value } = step.safeParse(given).data ?? {};
    return operation && operation !== REFUSAL
      ? [{ operation: operation.toUpperCase().replace(/^(FILL|TYPE)$/, "TYPE_TEXT"), target, value }]
      : [];
  });
}
