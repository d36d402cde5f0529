import type { actMethods } from "../../../packages/core/src/protocol/methods/act.ts";
import type { OwnHandlers } from "./context.ts";

export const actHandlers: OwnHandlers<typeof actMethods> = {};
