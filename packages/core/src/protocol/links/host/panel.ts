import * as z from "zod";
import type { Contract } from "../../rpc/contract.ts";
import { provider, settings } from "../../settings.ts";
import { place } from "../place.ts";

const odds = z.object({ label: z.string(), probability: z.number() });
export type Odds = z.infer<typeof odds>;

/** What is known of one decision or action. It never holds typed text or a secret. */
export const timelineNote = z.object({
  method: z.string(),
  task: z.string(),
  goal: z.string().optional(),
  url: z.string().optional(),
  provider: z.string().optional(),
  model: z.string().optional(),
  operation: z.string().optional(),
  target: z.string().optional(),
  confidence: z.number().optional(),
  operations: z.array(odds).optional(),
  candidates: z.array(odds).optional(),
  effect: z.string().optional(),
  outcome: z.string().optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  timing: z
    .object({ observe_ms: z.number(), decide_ms: z.number(), act_ms: z.number(), wait_ms: z.number() })
    .partial()
    .optional(),
  tokens: z.number().optional(),
  /** The bodies of the requests to Jev, exactly as they were sent. */
  sent: z.array(z.string()).optional(),
});
export type TimelineNote = z.infer<typeof timelineNote>;

/** A note as the panel lists it. The bodies are large, so they are fetched only when the user asks. */
const timelineEntry = timelineNote
  .omit({ sent: true })
  .extend({ id: z.number(), at: z.number(), requests: z.number() });
export type TimelineEntry = z.infer<typeof timelineEntry>;

const timelineChanges = z.object({
  revision: z.number(),
  /** Entries with a lower id have been dropped. */
  first: z.number(),
  entries: z.array(timelineEntry),
});
export type TimelineChanges = z.infer<typeof timelineChanges>;

/** Limit: what can be pasted into the playground, in characters. */
const MAX_PASTED = 500 * 1000;

/** A decision that is only shown. It is made on the live tab unless candidates or a table are pasted. */
export const trial = z.object({
  goal: z.string().trim().min(1).max(2000),
  provider,
  pasted: z.string().max(MAX_PASTED).optional(),
});

export const keyInfo = z.object({
  source: z.enum(["keychain", "environment", "file"]).optional(),
  /** The keychain holds a key, whether or not that is the one in use. */
  stored: z.boolean(),
  keychain: z.boolean(),
  prompt: z.boolean(),
});

export const panelCalls = {
  try_goal: { input: trial.extend({ place: place.optional(), settings }), output: timelineNote },
  key_info: { input: z.object({}), output: keyInfo },
  /** Opens the OS's masked prompt, and stores what is typed there. It answers whether anything was. */
  key_set: { input: z.object({ language: z.enum(["en", "ko"]) }), output: z.boolean() },
  key_remove: { input: z.object({}), output: z.boolean() },
  /** What changed after a revision. With `after`, it answers only once something has. */
  timeline: { input: z.object({ after: z.number().optional() }), output: timelineChanges },
  timeline_sent: { input: z.object({ id: z.number() }), output: z.array(z.string()) },
  timeline_clear: { input: z.object({}), output: z.unknown() },
} satisfies Contract;
