import type { Via } from "../../../packages/core/src/protocol/links/client.ts";
import type { Input, MethodName, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { CallOptions } from "../../../packages/core/src/protocol/rpc/peer.ts";

/** Every method's input may name the browser profile that it is meant for. */
export type Addressed<N extends MethodName> = Input<N> & { profile_id?: string };

export interface AdapterContext<N extends MethodName> extends CallOptions {
  via: Via;
  /** Sends the call on its usual way. */
  next(input: Addressed<N>): Promise<Output<N>>;
}

/**
 * Work that only the calling process can do around a method, such as resolving a path or writing `--out`. The input
 * is not validated yet. Adapters load with every CLI call, so they import anything heavy only when they need it.
 */
export type Adapters = {
  [N in MethodName]?: (input: Addressed<N>, context: AdapterContext<N>) => Promise<Output<N>>;
};
