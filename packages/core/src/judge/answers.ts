import * as z from "zod";
import { usage } from "../jev/usage.ts";
import { provider } from "../protocol/settings.ts";

const located = z.object({
  id: z.string(),
  heading: z.string().optional(),
  text: z.string(),
  probability: z.number().optional(),
});

const finding = z.object({
  /** A verdict of the intent, one of the caller's labels or levels, `unsure` or `unjudged`. */
  verdict: z.string(),
  /** The mean of what Jev gave in the two orders. Absent wherever Jev gave none. */
  probability: z.number().optional(),
  probabilities: z.record(z.string(), z.number()).optional(),
  /** For `rate`: the expected level, counted from 0. */
  score: z.number().optional(),
  /** For `verify`: the probability that the claim is true exactly as stated. */
  exact: z.number().optional(),
  passage: located.optional(),
  runner_up: located.optional(),
  /** Why the verdict is `unsure` or `unjudged`. */
  reason: z.string().optional(),
  cached: z.literal(true).optional(),
  /** The verdict rests on only a part of the source. */
  partial: z.literal(true).optional(),
});
export type Finding = z.infer<typeof finding>;

/** A finding, with the places of the passages that it rests on. */
export interface Grounded {
  finding: Finding;
  seen: number[];
}

/** The answer to one claim, or to one ask of another intent. `ask` is its place in the caller's list. */
export const answer = z.object({ ask: z.number(), intent: z.string(), id: z.string().optional(), ...finding.shape });
export type Answer = z.infer<typeof answer>;

export const judgment = z.object({
  answers: z.array(answer),
  /** How much of a source's passages the answers rest on. `headings` names them, where that is not all. */
  seen: z
    .object({
      passages: z.number(),
      total_passages: z.number(),
      characters: z.number(),
      total_characters: z.number(),
      headings: z.array(z.string()),
    })
    .optional(),
});
export type Judgment = z.infer<typeof judgment>;

/** `calls` counts against `max_calls`, and includes requests that failed. `cached` counts answers that cost none. */
export const spent = z.object({ provider, model: z.string().optional(), calls: z.number(), cached: z.number(), usage });
export type Spent = z.infer<typeof spent>;
