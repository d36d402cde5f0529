import type { Via } from "../../../packages/core/src/protocol/links/client.ts";
import type { Place } from "../../../packages/core/src/protocol/links/place.ts";
import type { WorkerContract } from "../../../packages/core/src/protocol/links/worker.ts";
import type { Caller, Contract, Handlers } from "../../../packages/core/src/protocol/rpc/contract.ts";
import type { Incoming } from "../../../packages/core/src/protocol/rpc/peer.ts";

/** What a method's handler is given in the host. */
export interface HostContext extends Incoming {
  via: Via;
  /** The caller's own task. */
  task: string;
  /** Calls the service worker, under the call's signal unless given another. */
  worker: Caller<WorkerContract>;
  profile: { profile_id: string; browser: string };
}

/** The handlers of those methods that can run in the host. */
export type HostHandlers<C extends Contract> = Handlers<
  { [N in keyof C as C[N] extends { runs: "caller" } ? never : N]: C[N] },
  HostContext
>;

/** What a handler of the worker's own calls is given. */
export type LinkContext = Incoming & Pick<HostContext, "worker">;

export function placeOf(input: { tab?: string; task?: string }, context: HostContext): Place {
  return { task: input.task ?? context.task, tab: input.tab };
}

export function withWorker<I extends Incoming>(callWorker: HostContext["worker"], incoming: I): I & LinkContext {
  return {
    ...incoming,
    worker: (name, input, options) => callWorker(name, input, { signal: incoming.signal, ...options }),
  };
}

/** The same call under another signal, which its calls to the worker follow too. */
export function withSignal(context: HostContext, signal: AbortSignal): HostContext {
  return withWorker(context.worker, { ...context, signal });
}
