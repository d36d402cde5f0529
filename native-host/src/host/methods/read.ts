import type { readMethods } from "../../../../packages/core/src/protocol/methods/read.ts";
import type { HostHandlers } from "../context.ts";

export const readHandlers: HostHandlers<typeof readMethods> = {};
