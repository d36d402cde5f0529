import * as z from "zod";
import { observation } from "../../observation.ts";
import type { Contract } from "../../rpc/contract.ts";
import { place } from "../place.ts";

export const observeOptions = z.object({
  scope: z.enum(["viewport", "page"]).default("viewport"),
  max_items: z.int().min(1).optional(),
  query: z.string().optional(),
  /** A goal. Up to 40 off-screen elements that match it join the viewport's. */
  shortlist: z.string().optional(),
  /** Up to 100 off-screen form fields, and their forms' buttons, join the viewport's elements. */
  fields: z.boolean().default(false),
  guards: z.boolean().default(false),
  selectors: z.boolean().default(false),
});
export type ObserveOptions = z.input<typeof observeOptions>;

export const observeCalls = {
  observe: { input: place.extend(observeOptions.shape), output: observation },
} satisfies Contract;
