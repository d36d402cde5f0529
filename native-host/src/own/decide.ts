import type { decideMethods } from "../../../packages/core/src/protocol/methods/decide.ts";
import type { OwnHandlers } from "./context.ts";

export const decideHandlers: OwnHandlers<typeof decideMethods> = {};
