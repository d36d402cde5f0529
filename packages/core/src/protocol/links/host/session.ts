import * as z from "zod";
import type { Contract } from "../../rpc/contract.ts";
import { provider } from "../../settings.ts";

/** What `jevtab launch` asks of the browser that it starts. It reaches the host in `JEVTAB_LAUNCH`. */
export const launchOrder = z.object({
  /** Stands in for the profile's id, so that the launcher can find its own host. */
  id: z.string().regex(/^[\w-]{1,32}$/),
  unattended: z.boolean().default(false),
  /** The browser is one agent's own, so other clients reach it only by naming its id. */
  reserved: z.boolean().default(false),
  provider: provider.optional(),
  /** The origin to allow. */
  site: z.string().optional(),
});
export type LaunchOrder = z.infer<typeof launchOrder>;

export const sessionCalls = {
  /** The worker's first call. The host opens its socket in answer. */
  hello: {
    input: z.object({ version: z.string(), profile_id: launchOrder.shape.id, browser: z.string().max(100) }),
    output: z.object({ version: z.string(), launch: launchOrder.optional() }),
  },
} satisfies Contract;
