import * as z from "zod";
import type { JevClient, JevReply, JevRequest, Questions, Usage } from "./questions.ts";

export type { Usage };

export const usage = z.object({
  requests: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost_usd: z.number(),
});

export const NO_USAGE: Usage = { requests: 0, input_tokens: 0, output_tokens: 0, cost_usd: 0 };

/** TypeSafe's price, $0.042 a million input tokens. Output is free. */
const NANODOLLARS_PER_TOKEN = 42;

export function costOf(inputTokens: number): number {
  return (inputTokens * NANODOLLARS_PER_TOKEN) / 1e9;
}

export function usageOf(input_tokens: number, output_tokens = 0): Usage {
  return { requests: 1, input_tokens, output_tokens, cost_usd: costOf(input_tokens) };
}

export function addUsage(...parts: Usage[]): Usage {
  const total = (field: keyof Usage): number => parts.reduce((sum, part) => sum + part[field], 0);
  const input_tokens = total("input_tokens");
  return {
    requests: total("requests"),
    input_tokens,
    output_tokens: total("output_tokens"),
    cost_usd: costOf(input_tokens),
  };
}

/** A client that adds up what is asked through it. */
export class Tally implements JevClient {
  usage = NO_USAGE;
  /** The version that answered last. */
  model = "";
  readonly sent: string[] = [];
  readonly #jev: JevClient;

  constructor(jev: JevClient) {
    this.#jev = jev;
  }

  async ask<Q extends Questions>(request: JevRequest<Q>, signal?: AbortSignal): Promise<JevReply<Q>> {
    const reply = await this.#jev.ask(request, signal);
    this.usage = addUsage(this.usage, reply.usage);
    this.model = reply.model;
    this.sent.push(reply.sent);
    return reply;
  }
}
