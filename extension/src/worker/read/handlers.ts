import type { readCalls } from "../../../../packages/core/src/protocol/links/worker/read.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const readHandlers: Handlers<typeof readCalls> = {};
