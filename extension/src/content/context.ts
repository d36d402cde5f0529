import type { Contract, Handlers } from "../../../packages/core/src/protocol/rpc/contract.ts";
import type { Incoming } from "../../../packages/core/src/protocol/rpc/peer.ts";

export interface PageContext extends Incoming {
  /** Aborts when the worker lets go of this frame. Whatever outlives a call, such as an observer, ends with it. */
  connection: AbortSignal;
}

export type PageHandlers<C extends Contract> = Handlers<C, PageContext>;
