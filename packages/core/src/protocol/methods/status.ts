import * as z from "zod";
import type { Method } from "../method.ts";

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
    output: z.looseObject({
      status: z.literal("ok"),
      enabled: z.boolean(),
      execution_ready: z.boolean(),
      activation: z.looseObject({
        state: z.enum(["unverified", "checking", "ready", "failed"]),
        /** Why the check failed. */
        error: z.object({ type: z.string(), code: z.string(), message: z.string(), fix: z.string() }).optional(),
      }),
    }),
  },
} satisfies Record<string, Method>;
