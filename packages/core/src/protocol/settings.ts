import * as z from "zod";

export const provider = z.enum(["jev", "local"]);
export type Provider = z.infer<typeof provider>;

/** What the user sets in the popup. The worker stores it and tells the host. */
export const settings = z.object({
  provider: provider.default("jev"),
  /** Empty means the environment's model, or else `jev-latest`. */
  model: z.string().trim().max(100).default(""),
  min_confidence: z.number().min(0).max(1).default(0.7),
  timeout_s: z.number().min(1).max(120).default(15),
  daily_cap_usd: z.number().min(0).max(1000).default(1),
  language: z.enum(["auto", "en", "ko"]).default("auto"),
});
export type Settings = z.infer<typeof settings>;
