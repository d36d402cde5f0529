import type { actMethods } from "../../../../packages/core/src/protocol/methods/act.ts";
import type { HostHandlers } from "../context.ts";

export const actHandlers: HostHandlers<typeof actMethods> = {};
