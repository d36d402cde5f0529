import type { tabCalls } from "../../../../packages/core/src/protocol/links/worker/tabs.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const tabHandlers: Handlers<typeof tabCalls> = {};
