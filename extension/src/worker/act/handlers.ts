import type { actCalls } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const actHandlers: Handlers<typeof actCalls> = {};
