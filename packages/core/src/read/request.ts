import * as z from "zod";
import { ref } from "../protocol/fields.ts";
import { type Format, format } from "./results.ts";

export const DEFAULT_CHARS = 20_000;
/** Limit: the most characters in one read, or in one collection. */
export const MAX_CHARS = 4_000_000;

export const readRequest = z.object({
  format: format.default("text").describe("What to read the page as."),
  query: z
    .string()
    .trim()
    .min(1, "must not be blank")
    .max(500)
    .optional()
    .describe("Give only what matches these words, best first."),
  ref: ref.optional().describe("Read this element, or the table or list that it is in."),
  scope: z.enum(["main", "page"]).default("main").describe("`page` keeps the menus and footers around the text."),
  max_chars: z
    .int()
    .min(200)
    .max(MAX_CHARS)
    .optional()
    .describe(`The most characters to give: ${DEFAULT_CHARS}, or a few thousand for a query's passages.`),
  cursor: z.string().max(100).optional().describe("Go on from an earlier result, with the same options."),
});
export type ReadRequest = z.infer<typeof readRequest>;

export function isProse(format: Format = "text"): boolean {
  return format === "text" || format === "markdown";
}
