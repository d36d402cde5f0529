import type { runMethods } from "../../../packages/core/src/protocol/methods/run.ts";
import type { OwnHandlers } from "./context.ts";

export const runHandlers: OwnHandlers<typeof runMethods> = {};
