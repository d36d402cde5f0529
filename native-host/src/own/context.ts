import type { Via } from "../../../packages/core/src/protocol/links/client.ts";
import type { Contract, Handlers } from "../../../packages/core/src/protocol/rpc/contract.ts";
import type { Incoming } from "../../../packages/core/src/protocol/rpc/peer.ts";

/** What a method's handler is given when it runs in the caller's own process. */
export interface OwnContext extends Incoming {
  via: Via;
  /** The user started this process with `--allow-commands`. */
  allowCommands: boolean;
}

/** The handlers of those methods that need no browser. */
export type OwnHandlers<C extends Contract> = Handlers<
  { [N in keyof C as C[N] extends { runs: "caller" | "either" } ? N : never]: C[N] },
  OwnContext
>;
