import * as z from "zod";
import { MAX_URL } from "../fields.ts";

export const httpUrl = z
  .string()
  .trim()
  .max(MAX_URL)
  .regex(/^https?:\/\/[^\s/]/i, "must be a full http:// or https:// URL");

export const pageText = z.string().trim().min(1, "must not be blank").max(2000);

/** What shows that a job or a step is done. Both parts must hold, where both are given. */
export const condition = z
  .strictObject({
    text: pageText.optional().describe("Text that the page shows."),
    url: httpUrl.optional().describe("The page's exact URL."),
  })
  .refine(({ text, url }) => text !== undefined || url !== undefined, "needs `text`, `url` or both");
export type Condition = z.infer<typeof condition>;
