import * as z from "zod";

/** Limit: the most values in one run. */
export const MAX_VALUES = 100;
/** Limit: the longest value of a run, in characters. */
export const MAX_VALUE_LENGTH = 100_000;

export const valueName = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^{}\p{Cc}]+$/u, "must be one line without braces");

const valueText = z.union([z.string().max(MAX_VALUE_LENGTH), z.number(), z.boolean()]).transform(String);

export const values = z
  .record(valueName, valueText)
  .refine((given) => Object.keys(given).length <= MAX_VALUES, `at most ${MAX_VALUES} values`);
