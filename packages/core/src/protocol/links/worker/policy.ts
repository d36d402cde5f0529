import * as z from "zod";
import type { Contract } from "../../rpc/contract.ts";
import { settings } from "../../settings.ts";

export const switchState = z.object({ enabled: z.boolean(), settings });
export type SwitchState = z.infer<typeof switchState>;

export const policyCalls = {
  state: { input: z.object({}), output: switchState },
} satisfies Contract;
