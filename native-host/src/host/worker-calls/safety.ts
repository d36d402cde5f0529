import type { safetyCalls } from "../../../../packages/core/src/protocol/links/host/safety.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import type { LinkContext } from "../context.ts";

export const safetyHandlers: Handlers<typeof safetyCalls, LinkContext> = {};
