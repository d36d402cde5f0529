import type { codeMethods } from "../../../packages/core/src/protocol/methods/code.ts";
import type { OwnHandlers } from "../own/context.ts";

export const codeHandlers: OwnHandlers<typeof codeMethods> = {};
