import type { runMethods } from "../../../../packages/core/src/protocol/methods/run.ts";
import { serveRun } from "../../run/serve.ts";
import type { HostHandlers } from "../context.ts";

export const runHandlers: HostHandlers<typeof runMethods> = { run: serveRun };
