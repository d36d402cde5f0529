import { hostContract } from "../../../packages/core/src/protocol/links/host.ts";
import { workerContract } from "../../../packages/core/src/protocol/links/worker.ts";
import { calling, serving } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { NativePeer } from "../../../packages/core/src/protocol/rpc/parts.ts";
import { leaveWasmUnoptimised } from "../jev/wasm.ts";
import { frame, frameReader } from "../link/framing.ts";
import { scrubbing } from "../secrets/guard.ts";
import { type LinkContext, withWorker } from "./context.ts";
import { panelHandlers } from "./worker-calls/panel.ts";
import { safetyHandlers } from "./worker-calls/safety.ts";
import { sessionHandlers } from "./worker-calls/session.ts";

// The process that the browser starts. It lives as long as its native port.

leaveWasmUnoptimised();

const peer: NativePeer = new NativePeer(
  (message) => process.stdout.write(frame(message)),
  (method, params, incoming) => serveWorker(method, params, withWorker(callWorker, incoming)),
);
const callWorker = scrubbing(calling(workerContract, peer));
const serveWorker = serving<typeof hostContract, LinkContext>(hostContract, {
  ...sessionHandlers(callWorker),
  ...safetyHandlers,
  ...panelHandlers,
});

process.stdin.on("data", frameReader(peer)).on("end", () => process.exit(0));
process.stdout.on("error", () => process.exit(0));
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => process.exit(0));
