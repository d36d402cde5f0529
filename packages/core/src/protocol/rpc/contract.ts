import type * as z from "zod";
import { parse, parseInput } from "../parse.ts";
import { type CallOptions, type Incoming, type Peer, refuse } from "./peer.ts";

/** The calls that one end of a link serves. */
export type Contract = Record<string, { input: z.ZodType; output: z.ZodType }>;

export type Handlers<C extends Contract, Context = Incoming> = {
  [N in keyof C]: (
    input: z.output<C[N]["input"]>,
    context: Context,
  ) => z.input<C[N]["output"]> | Promise<z.input<C[N]["output"]>>;
};

export type Caller<C extends Contract> = <N extends keyof C & string>(
  name: N,
  input: z.input<C[N]["input"]>,
  options?: CallOptions,
) => Promise<z.output<C[N]["output"]>>;

/** Serves a contract, and validates each request. */
export function serving<C extends Contract, Context = Incoming>(
  contract: C,
  handlers: Partial<Handlers<C, Context>>,
): (method: string, params: unknown, context: Context) => unknown {
  return (method, params, context) => {
    const call = Object.hasOwn(contract, method) ? contract[method] : undefined;
    const handler = handlers[method];
    if (!call || !handler) return refuse(method);
    return handler(parseInput(call.input, params, method) as never, context);
  };
}

/** Calls a contract at the other end of a link, and validates each reply. */
export function calling<C extends Contract>(contract: C, peer: Pick<Peer, "request">): Caller<C> {
  return async (name, input, options) => {
    const reply = await peer.request(name, input, options);
    return parse((contract[name] as C[string]).output, reply, `The reply to ${name}`, "bad_message") as never;
  };
}
