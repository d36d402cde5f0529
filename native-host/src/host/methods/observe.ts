import type { observeMethods } from "../../../../packages/core/src/protocol/methods/observe.ts";
import { type HostHandlers, placeOf } from "../context.ts";

export const observeHandlers: HostHandlers<typeof observeMethods> = {
  observe: (input, context) =>
    context.worker("observe", { ...input, ...placeOf(input, context), selectors: context.via !== "mcp" }),
};
