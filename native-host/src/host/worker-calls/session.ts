import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { launchOrder, type sessionCalls } from "../../../../packages/core/src/protocol/links/host/session.ts";
import { methods } from "../../../../packages/core/src/protocol/methods/index.ts";
import { parse } from "../../../../packages/core/src/protocol/parse.ts";
import { type Handlers, serving } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { VERSION } from "../../../../packages/core/src/protocol/version.ts";
import { type HostContext, type LinkContext, withWorker } from "../context.ts";
import { methodHandlers } from "../methods/index.ts";
import { untilOff } from "../policy.ts";
import { listen } from "../socket.ts";

const serveMethod = serving<typeof methods, HostContext>(methods, methodHandlers);

function assertSameVersion(extension: string, client: string): void {
  if (extension === VERSION && client === VERSION) return;
  const versions = `The extension is ${extension}, the host ${VERSION} and the caller ${client}.`;
  throw new JevtabError("version_mismatch", `Jevtab's parts are of different versions. ${versions}`);
}

/** Once the worker has said who it is, the host serves clients. */
export function sessionHandlers(callWorker: HostContext["worker"]): Handlers<typeof sessionCalls, LinkContext> {
  return {
    async hello({ version, profile_id, browser }) {
      const order = process.env.JEVTAB_LAUNCH;
      const launch = order ? parse(launchOrder, JSON.parse(order), "JEVTAB_LAUNCH") : undefined;
      const profile = { profile_id: launch?.id ?? profile_id, browser };
      await listen({ ...profile, reserved: launch?.reserved ?? false }, (method, request, incoming) => {
        assertSameVersion(version, request.version);
        // Calls to the worker keep the client's own signal: the worker answers OFF itself, and knows what had begun.
        const context = { ...withWorker(callWorker, incoming), via: request.via, task: request.task, profile };
        return untilOff(incoming.signal, (signal) => serveMethod(method, request.input, { ...context, signal }));
      });
      return { version: VERSION, launch };
    },
  };
}
