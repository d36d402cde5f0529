import * as z from "zod";
import { actionFields, actResult } from "../../action.ts";
import { observation, rect } from "../../observation.ts";
import { flagged } from "../../policy.ts";
import type { Contract } from "../../rpc/contract.ts";
import { place } from "../place.ts";
import { observeOptions } from "./observe.ts";

export const upload = z.object({
  path: z.string(),
  name: z.string(),
  type: z.string(),
  modified: z.number(),
  base64: z.string(),
});
export type Upload = z.infer<typeof upload>;

/** An action as the worker gets it: the host has read its files and looked up its secret. */
const order = place.extend({
  ...actionFields,
  uploads: z.array(upload).optional(),
  /** `text` is a secret, which only a frame of this site may get. */
  secret_site: z.string().optional(),
  observe: z.union([observeOptions, z.literal(false)]),
  /** Adds an approval prompt, and says who asked for it. */
  flagged: flagged.optional(),
});
export type Order = z.output<typeof order>;

/** A PNG with one pixel for each CSS pixel of `area`, which is its place in the viewport. */
export const picture = z.object({
  status: z.literal("ok"),
  tab: z.string(),
  area: rect,
  data: z.string(),
  /** The table that the marks come from. */
  observation: observation.optional(),
});
export type Picture = z.infer<typeof picture>;

export const actCalls = {
  act: { input: order, output: actResult },
  find_text: { input: place.extend({ text: z.string() }), output: z.object({ found: z.boolean(), url: z.string() }) },
  screenshot: { input: place.extend({ ref: z.string().optional(), marks: z.boolean().optional() }), output: picture },
} satisfies Contract;
