import * as z from "zod";
import { policyState } from "../../policy.ts";
import type { Contract } from "../../rpc/contract.ts";
import { settings } from "../../settings.ts";

/** These are answered while OFF too. None of them can switch, grant, approve or set anything. */
export const policyCalls = {
  state: { input: z.object({}), output: policyState },
  /** Gives the settings once readiness holds. Otherwise it throws `off`, or the error of the link that failed. */
  ready: { input: z.object({}), output: settings },
  /** Makes readiness lapse, and starts its check again. */
  key_changed: { input: z.object({}), output: z.object({}) },
} satisfies Contract;
