import type { tabMethods } from "../../../../packages/core/src/protocol/methods/tabs.ts";
import type { HostHandlers } from "../context.ts";

export const tabHandlers: HostHandlers<typeof tabMethods> = {};
