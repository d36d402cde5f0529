import * as z from "zod";

/** Limit: the most asks in one call. */
const MAX_ASKS = 20;
/** Limit: the most claims in one `verify` ask. */
const MAX_CLAIMS = 50;
/** Limit: the most labels in one `classify` ask. */
const MAX_LABELS = 50;
/** Limit: the most levels in one `rate` ask. */
const MAX_LEVELS = 10;
/** Limit: the longest claim, question or goal, in characters. */
const MAX_SENTENCE = 1000;

/** The verdicts that any intent may end in. No label or level may be mistaken for one. */
const RESERVED = ["unsure", "unjudged"];

const words = (length: number) => z.string().trim().min(1, "must not be blank").max(length);
const sentence = words(MAX_SENTENCE);
const name = words(200).refine((text) => !RESERVED.includes(text), `must not be ${RESERVED.join(" or ")}`);

function namesIn(given: string[] | Record<string, string>): string[] {
  return Array.isArray(given) ? given : Object.keys(given);
}

function counted(least: number, most: number, what: string) {
  return z.superRefine<string[] | Record<string, string>>((given, context) => {
    const names = namesIn(given);
    if (names.length < least || names.length > most) {
      context.addIssue(`give ${least} to ${most} ${what}, not ${names.length}`);
    } else if (new Set(names).size < names.length) context.addIssue(`the ${what} must differ`);
  });
}

/** Its length is checked before its items are, so a huge list is refused at once. */
const listOf = (most: number, what: string) => z.array(name).max(most, `give at most ${most} ${what}`);

const ask = z.discriminatedUnion(
  "intent",
  [
    z.strictObject({
      intent: z.literal("verify"),
      claims: z.record(words(80), sentence).check(counted(1, MAX_CLAIMS, "claims")),
    }),
    z.strictObject({
      intent: z.literal("classify"),
      question: sentence.optional(),
      labels: z
        .union(
          [listOf(MAX_LABELS, "labels"), z.record(name, sentence)],
          `give 1 to ${MAX_LABELS} labels, as a list or with descriptions`,
        )
        .check(counted(1, MAX_LABELS, "labels")),
    }),
    z.strictObject({
      intent: z.literal("rate"),
      question: sentence,
      levels: listOf(MAX_LEVELS, "levels").check(counted(2, MAX_LEVELS, "levels")),
    }),
    z.strictObject({ intent: z.literal("locate"), goal: sentence }),
  ],
  "must be verify, classify, rate or locate",
);
export type Ask = z.infer<typeof ask>;

export const asks = z.array(ask).min(1).max(MAX_ASKS);

export const maxCalls = z.int().min(0).max(1000);
