import type { observeCalls } from "../../../../packages/core/src/protocol/links/worker/observe.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { resolveTab } from "../tabs/resolve.ts";
import { observeTab } from "./observe.ts";

export const observeHandlers: Handlers<typeof observeCalls> = {
  observe: async (input, { signal }) => observeTab(await resolveTab(input), input.task, input, signal),
};
