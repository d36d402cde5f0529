import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Envelope } from "../../../packages/core/src/protocol/links/client.ts";
import { launchOrder, type sessionCalls } from "../../../packages/core/src/protocol/links/host/session.ts";
import { hostContract } from "../../../packages/core/src/protocol/links/host.ts";
import { workerContract } from "../../../packages/core/src/protocol/links/worker.ts";
import { methods } from "../../../packages/core/src/protocol/methods/index.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { calling, type Handlers, serving } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { NativePeer } from "../../../packages/core/src/protocol/rpc/parts.ts";
import type { Incoming } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { frame, frameReader } from "../link/framing.ts";
import type { HostContext, LinkContext } from "./context.ts";
import { methodHandlers } from "./methods/index.ts";
import { listen } from "./socket.ts";
import { panelHandlers } from "./worker-calls/panel.ts";
import { safetyHandlers } from "./worker-calls/safety.ts";

// The process that the browser starts. It lives as long as its native port.

const sessionHandlers: Handlers<typeof sessionCalls, LinkContext> = {
  async hello({ version, profile_id, browser }) {
    const order = process.env.JEVTAB_LAUNCH;
    const launch = order ? parse(launchOrder, JSON.parse(order), "JEVTAB_LAUNCH") : undefined;
    const profile = { profile_id: launch?.id ?? profile_id, browser };
    await listen({ ...profile, reserved: launch?.reserved ?? false }, (method, request, incoming) => {
      assertSameVersion(version, request);
      return serveMethod(method, request.input, {
        ...withWorker(incoming),
        via: request.via,
        task: request.task,
        profile,
      });
    });
    return { version: VERSION, launch };
  },
};

const serveMethod = serving<typeof methods, HostContext>(methods, methodHandlers);
const serveWorker = serving<typeof hostContract, LinkContext>(hostContract, {
  ...sessionHandlers,
  ...safetyHandlers,
  ...panelHandlers,
});
const peer: NativePeer = new NativePeer(
  (message) => process.stdout.write(frame(message)),
  (method, params, incoming) => serveWorker(method, params, withWorker(incoming)),
);
const callWorker = calling(workerContract, peer);

function withWorker(incoming: Incoming): LinkContext {
  return {
    ...incoming,
    worker: (name, input, options) => callWorker(name, input, { signal: incoming.signal, ...options }),
  };
}

function assertSameVersion(extension: string, { version: client }: Envelope): void {
  if (extension === VERSION && client === VERSION) return;
  const versions = `The extension is ${extension}, the host ${VERSION} and the caller ${client}.`;
  throw new JevtabError("version_mismatch", `Jevtab's parts are of different versions. ${versions}`);
}

process.stdin.on("data", frameReader(peer)).on("end", () => process.exit(0));
process.stdout.on("error", () => process.exit(0));
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => process.exit(0));
