import type { methods } from "../../../../packages/core/src/protocol/methods/index.ts";
import type { HostHandlers } from "../context.ts";
import { actHandlers } from "./act.ts";
import { decideHandlers } from "./decide.ts";
import { observeHandlers } from "./observe.ts";
import { readHandlers } from "./read.ts";
import { runHandlers } from "./run.ts";
import { statusHandlers } from "./status.ts";
import { tabHandlers } from "./tabs.ts";

export const methodHandlers: HostHandlers<typeof methods> = {
  ...statusHandlers,
  ...tabHandlers,
  ...observeHandlers,
  ...decideHandlers,
  ...actHandlers,
  ...runHandlers,
  ...readHandlers,
};
