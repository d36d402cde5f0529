import * as z from "zod";

// What callers supply to be decided on. All of it is bounded before anything is sent.

/** Limit: the candidates of one `choose` or `step`. */
const MAX_CANDIDATES = 2000;
/** Limit: a candidate's description, in characters. */
export const MAX_DESCRIPTION = 2000;
/** Limit: the steps of a supplied history. */
const MAX_HISTORY = 1000;
/** Limit: a supplied state, history, list of candidates or set of questions, in characters of JSON. */
const MAX_SUPPLIED = 1000 * 1000;
/** Limit: how deeply supplied JSON may be nested. */
const MAX_DEPTH = 32;

function within(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => within(inner, depth - 1));
}

const bounded = z.refine(
  (value) => within(value, MAX_DEPTH) && JSON.stringify(value).length <= MAX_SUPPLIED,
  `must be at most ${MAX_SUPPLIED} characters, and nested at most ${MAX_DEPTH} deep`,
);

const object = z.record(z.string(), z.unknown());
const anyContent = z.union([z.string(), object, z.array(z.unknown())], "must be text, an object or a list");

export const content = anyContent.check(bounded);

export const history = z
  .array(z.unknown(), "must be a JSON list of earlier steps")
  .max(MAX_HISTORY, `must have at most ${MAX_HISTORY} steps`)
  .check(bounded)
  .optional()
  .describe("The earlier steps, as a JSON list.")
  .meta({ file: true });

export const candidate = z.looseObject({
  id: z.string().min(1).max(200).meta({ placeholder: "ID" }),
  description: z.string().max(MAX_DESCRIPTION).optional(),
  tool: z.string().max(200).nullish().meta({ mcp: "unlisted" }),
  arguments: object.nullish().meta({ mcp: "unlisted" }),
});
export type Candidate = z.infer<typeof candidate>;

/** The first id that comes twice. */
export function repeated(ids: string[]): string | undefined {
  const seen = new Set<string>();
  return ids.find((id) => seen.has(id) || !seen.add(id));
}

export const candidates = z
  .array(candidate)
  .min(1)
  .max(MAX_CANDIDATES)
  .check(bounded)
  .superRefine((list, context) => {
    const twice = repeated(list.map(({ id }) => id));
    if (twice !== undefined) context.addIssue(`the id "${twice}" is a duplicate`);
  })
  .describe("A JSON list of {id, description, tool, arguments}, or a file with one.")
  .meta({ file: true });

const text = anyContent.nullable();
const instructions = text.optional();

function counting(least: number, most: number, what: string): z.core.$ZodCheck<object> {
  const counts = (record: object): boolean => Object.keys(record).length >= least && Object.keys(record).length <= most;
  return z.refine<object>(counts, `must have ${least} to ${most} ${what}`);
}

/** The service drops a key that it does not know, and answers another question than was meant. So these are strict. */
const question = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("choice"),
    instructions,
    criteria: z.record(z.string(), text).check(counting(1, 255, "options")),
  }),
  z
    .strictObject({
      type: z.literal("noul"),
      instructions,
      criteria: z.strictObject({ true: text, false: text }).partial().optional(),
    })
    .refine(
      ({ instructions, criteria }) => instructions || criteria?.true || criteria?.false,
      "needs instructions or criteria",
    ),
  z.strictObject({ type: z.literal("score"), instructions, criteria: z.array(text).check(counting(2, 10, "levels")) }),
]);

/** Limit: the questions of one `system-one` call. */
const MAX_QUESTIONS = 1000;

export const questions = z
  .record(z.string().min(1).max(200), question)
  .check(counting(1, MAX_QUESTIONS, "questions"), bounded)
  .describe("JSON that maps ids to {type, instructions, criteria}, or a file with it.")
  .meta({ file: true });
