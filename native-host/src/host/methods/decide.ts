import type { decideMethods } from "../../../../packages/core/src/protocol/methods/decide.ts";
import type { HostHandlers } from "../context.ts";

export const decideHandlers: HostHandlers<typeof decideMethods> = {};
