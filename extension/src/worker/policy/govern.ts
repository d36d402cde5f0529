import { policyCalls } from "../../../../packages/core/src/protocol/links/worker/policy.ts";
import type { Serve } from "../../../../packages/core/src/protocol/rpc/peer.ts";
import { whileOn } from "./switch.ts";

/** Refuses the host's calls while OFF, apart from those about the switch itself, and lets OFF abort those in flight. */
export function governed(serve: Serve): Serve {
  return (method, params, incoming) => {
    if (Object.hasOwn(policyCalls, method)) return serve(method, params, incoming);
    whileOn().throwIfAborted();
    return serve(method, params, { ...incoming, signal: AbortSignal.any([incoming.signal, whileOn()]) });
  };
}
