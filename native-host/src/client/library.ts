import { catalog } from "../../../packages/core/src/protocol/catalog.ts";
import type { Input, MethodName, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { CallOptions } from "../../../packages/core/src/protocol/rpc/peer.ts";
import type { Addressed } from "./adapter.ts";
import { Client, type ClientOptions } from "./client.ts";

/** Every method of the table. Each rejects with a `JevtabError`. */
export type Jevtab = {
  [N in MethodName]: Record<string, never> extends Input<N>
    ? (input?: Addressed<N>, options?: CallOptions) => Promise<Output<N>>
    : (input: Addressed<N>, options?: CallOptions) => Promise<Output<N>>;
} & {
  /** Drops the link to the browser. Tabs stay open, and a program ends without this. */
  disconnect(): void;
};

/** A client of the running browser. It connects at the first call that needs one. */
export function connect(options: ClientOptions = {}): Jevtab {
  const client = new Client({ ...options, via: "library" });
  const calls = (Object.keys(catalog) as MethodName[]).map((name) => [
    name,
    (input = {}, callOptions?: CallOptions) => client.call(name, input, callOptions),
  ]);
  return { ...Object.fromEntries(calls), disconnect: () => client.close() };
}
