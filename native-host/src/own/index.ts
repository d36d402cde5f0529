import type { Method } from "../../../packages/core/src/protocol/method.ts";
import { type MethodName, methods } from "../../../packages/core/src/protocol/methods/index.ts";
import { serving } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { leaveWasmUnoptimised } from "../jev/wasm.ts";
import { actHandlers } from "./act.ts";
import type { OwnContext } from "./context.ts";
import { decideHandlers } from "./decide.ts";
import { runHandlers } from "./run.ts";

/** Runs a method that needs no browser, in this process. */
export async function serveOwn(name: MethodName, input: unknown, context: OwnContext): Promise<unknown> {
  const method: Method = methods[name];
  const handlers =
    method.toolset === "code"
      ? (await import("../code/handlers.ts")).codeHandlers
      : { ...decideHandlers, ...actHandlers, ...runHandlers };
  if (context.via === "cli") leaveWasmUnoptimised();
  return serving<typeof methods, OwnContext>(methods, handlers)(name, input, context);
}
