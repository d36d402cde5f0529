import pLimit from "p-limit";
import type { JevClient, JevReply, JevRequest, Questions } from "../jev/questions.ts";
import { PARALLEL_REQUESTS } from "../jev/tokens.ts";
import { NO_USAGE, Tally } from "../jev/usage.ts";
import { JevtabError } from "../protocol/errors.ts";
import type { Spent } from "./answers.ts";

export const LOCAL_CANNOT = "The local provider only matches words, and cannot judge this.";

/** Whether an error only means that a question went unanswered. Any other, such as OFF, ends the call. */
export function isUnanswered(thrown: unknown): thrown is JevtabError {
  return thrown instanceof JevtabError && (thrown.type === "model" || thrown.type === "credential");
}

/** The requests of one call: at most `max_calls` of them, a few at a time, and none after Jev has failed. */
export class Budget implements JevClient {
  readonly #tally: Tally | undefined;
  readonly #signal: AbortSignal;
  readonly #most: number;
  readonly #inTurn = pLimit(PARALLEL_REQUESTS);
  #calls = 0;
  #outage: JevtabError | undefined;
  #refusal: JevtabError | undefined;

  constructor(client: JevClient | undefined, most: number, signal: AbortSignal) {
    this.#tally = client && new Tally(client);
    this.#most = most;
    this.#signal = signal;
  }

  get spent(): Omit<Spent, "cached"> {
    const { model, usage = NO_USAGE } = this.#tally ?? {};
    return { provider: this.#tally ? "jev" : "local", model: model || undefined, calls: this.#calls, usage };
  }

  get sent(): string[] {
    return this.#tally?.sent ?? [];
  }

  get failure(): JevtabError | undefined {
    return this.#outage ?? this.#refusal;
  }

  ask<Q extends Questions>(request: JevRequest<Q>, signal?: AbortSignal): Promise<JevReply<Q>> {
    return this.#inTurn(async () => {
      const either = signal ? AbortSignal.any([signal, this.#signal]) : this.#signal;
      either.throwIfAborted();
      if (!this.#tally) throw new JevtabError("model_unavailable", LOCAL_CANNOT, { fix: "Choose the `jev` provider." });
      if (this.#outage) throw this.#outage;
      if (this.#calls >= this.#most) throw new JevtabError("calls_spent", `max_calls (${this.#most}) is spent.`);
      this.#calls++;
      try {
        return await this.#tally.ask(request, either);
      } catch (thrown) {
        if (!isUnanswered(thrown)) throw thrown;
        // These two object to one text, so other requests may still pass.
        if (thrown.code === "model_firewall") this.#refusal = thrown;
        else if (thrown.code !== "model_too_many_tokens") this.#outage ??= thrown;
        throw thrown;
      }
    });
  }
}
