import type { panelCalls } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import type { LinkContext } from "../context.ts";

export const panelHandlers: Handlers<typeof panelCalls, LinkContext> = {};
