import * as z from "zod";
import type { Method } from "../method.ts";
import { activation, credentialState, spending } from "../policy.ts";
import { provider } from "../settings.ts";

const profile = z.object({ profile_id: z.string(), browser: z.string() });

const oneProfile = z.object({
  status: z.literal("ok"),
  enabled: z.boolean(),
  execution_ready: z.boolean(),
  activation,
  provider,
  ...credentialState.shape,
  min_confidence: z.number(),
  timeout_s: z.number(),
  daily_cap_usd: z.number(),
  spending: spending.optional(),
  unattended: z.boolean(),
  storage_fault: z.string().optional(),
  /** What to do before Jevtab can work. */
  fix: z.string().optional(),
  ...profile.shape,
  version: z.string(),
});

export const statusMethods = {
  status: {
    summary: "Show whether Jevtab is ON and ready, link by link.",
    mcp: { name: "jev_extension_status", effect: "reads", description: "ON/OFF and readiness. Works while OFF." },
    input: z.strictObject({
      profile_id: z
        .string()
        .optional()
        .describe("The browser profile, where several are running.")
        .meta({ placeholder: "ID" }),
    }),
    /** With several profiles running and none named, it describes one that is ON, if any is, and lists them all. */
    output: oneProfile.extend({
      profiles: z.array(profile.extend({ enabled: z.boolean(), execution_ready: z.boolean() })).optional(),
    }),
  },
} satisfies Record<string, Method>;
