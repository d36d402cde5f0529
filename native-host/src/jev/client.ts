import { outgoing } from "../../../packages/core/src/jev/outgoing.ts";
import type { JevClient, JevReply, JevRequest, Questions } from "../../../packages/core/src/jev/questions.ts";
import { readReply } from "../../../packages/core/src/jev/reply.ts";
import { requestTokens } from "../../../packages/core/src/jev/tokens.ts";
import { type Usage, usageOf } from "../../../packages/core/src/jev/usage.ts";
import { hasCode, JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";
import { maskText } from "../../../packages/core/src/text/mask.ts";
import { abortable, sleep } from "../../../packages/core/src/time.ts";
import type { Credential } from "../credentials/key.ts";
import { forgetStoredKey } from "../credentials/stored-key.ts";
import { isPassing, jsonIn, refusalOf, retryAfter } from "./refusal.ts";

export interface ClientSettings {
  credential: () => Promise<Credential>;
  model?: string;
  timeout_s: number;
  /** Throws if a request of about this cost may not be made. What it returns is called when the request is over. */
  admit?: (costUsd: number) => () => void;
  record?: (usage: Usage) => void;
}

/** Limit: the retries of one request to Jev. */
const MAX_RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
/** A kept connection that the other end has closed fails with one of these. */
const CONNECTION_LOST = new Set(["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"]);
/** A shorter key is a placeholder for a server that needs none, and may well be an ordinary word. */
const SHORTEST_REAL_KEY = 12;

function withoutKey(text: string, { key }: Credential): string {
  return key.length < SHORTEST_REAL_KEY ? text : text.replaceAll(key, "[masked]");
}

interface Deadline {
  signal: AbortSignal;
  at: number;
}

/** Gives the text of a successful reply. Asking changes nothing, so a request is safe to repeat. */
async function postWithRetries(credential: Credential, body: string, { signal, at }: Deadline): Promise<string> {
  const { post } = await import("./http.ts");
  for (let retries = 0; ; retries++) {
    const mayRetry = retries < MAX_RETRIES;
    const raw = await post(credential, body, signal).catch((thrown) => {
      if (thrown instanceof JevtabError || signal.aborted) throw thrown;
      if (mayRetry && CONNECTION_LOST.has(thrown.code)) return undefined;
      const cause = maskText(messageOf(thrown) || String(thrown.code));
      throw new JevtabError("model_unavailable", `${credential.endpoint} cannot be reached: ${cause}`);
    });
    if (!raw) continue;
    const reply = { ...raw, text: withoutKey(raw.text, credential) };
    if (reply.status < 300) return reply.text;
    const wait = retryAfter(reply) ?? FIRST_BACKOFF_MS * 2 ** retries * (0.75 + Math.random() / 2);
    if (!mayRetry || !isPassing(reply.status) || performance.now() + wait >= at) throw refusalOf(reply, credential);
    await sleep(wait, signal);
  }
}

/** Jev over HTTP. The key is looked up, and undici loaded, at the first request. */
export class HttpJev implements JevClient {
  readonly #settings: ClientSettings;

  constructor(settings: ClientSettings) {
    this.#settings = settings;
  }

  async ask<Q extends Questions>(request: JevRequest<Q>, cancel?: AbortSignal): Promise<JevReply<Q>> {
    const { timeout_s } = this.#settings;
    const expiry = new AbortController();
    const late = (): void =>
      expiry.abort(new JevtabError("model_timeout", `Jev gave no answer within ${timeout_s} s.`));
    const timer = setTimeout(late, timeout_s * 1000);
    const signal = cancel ? AbortSignal.any([cancel, expiry.signal]) : expiry.signal;
    try {
      signal.throwIfAborted();
      return await this.#ask(request, { signal, at: performance.now() + timeout_s * 1000 });
    } catch (thrown) {
      if (hasCode(thrown, "wrong_key")) forgetStoredKey();
      throw signal.aborted ? signal.reason : thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  async #ask<Q extends Questions>(request: JevRequest<Q>, deadline: Deadline): Promise<JevReply<Q>> {
    const credential = await abortable(this.#settings.credential(), deadline.signal);
    const model = this.#settings.model || credential.model;
    const sent = withoutKey(outgoing(model, request), credential);
    const estimate = usageOf(requestTokens(request));
    const release = this.#settings.admit?.(estimate.cost_usd);
    let spent: Usage | undefined;
    try {
      const body = jsonIn(await postWithRetries(credential, sent, deadline));
      // A reply that cannot be used has been paid for all the same.
      spent = estimate;
      if (body === undefined) throw new JevtabError("model_invalid_response", "Jev's reply is not JSON.");
      const reply = readReply({ ...request, model }, body);
      spent = reply.usage;
      return { ...reply, sent };
    } finally {
      release?.();
      if (spent) this.#settings.record?.(spent);
    }
  }
}
