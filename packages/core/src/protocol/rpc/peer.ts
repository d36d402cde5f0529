// The package's index would add its server to every content script and CLI call.
import { JSONRPCClient } from "json-rpc-2.0/dist/client.js";
import { createJSONRPCErrorResponse, isJSONRPCRequest, isJSONRPCResponse } from "json-rpc-2.0/dist/models.js";
import { fromFailure, JevtabError, toJevtabError } from "../errors.ts";

export interface Progress {
  message: string;
  [detail: string]: unknown;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What a handler knows of the request that it serves. `signal` aborts on cancellation and when the link closes. */
export interface Incoming {
  signal: AbortSignal;
  progress: (progress: Progress) => void;
}

export type Serve = (method: string, params: unknown, incoming: Incoming) => unknown;

const APPLICATION_ERROR = -32000;
const CANCEL = "$/cancel";
const PROGRESS = "$/progress";

/** One end of a JSON-RPC link, with cancellation and progress. Every hop of Jevtab is a pair of these. */
export class Peer {
  readonly #send: (message: object) => void;
  readonly #serve: Serve;
  readonly #client: JSONRPCClient;
  readonly #listeners = new Map<unknown, CallOptions["onProgress"]>();
  readonly #serving = new Map<unknown, AbortController>();
  readonly #open = new AbortController();
  #lastId = 0;

  constructor(send: (message: object) => void, serve: Serve = refuse) {
    this.#send = send;
    this.#serve = serve;
    this.#client = new JSONRPCClient(() => {});
  }

  /** Aborts, with the reason, when the link closes. */
  get closed(): AbortSignal {
    return this.#open.signal;
  }

  /** Calls the other end. An aborted call rejects at once, and the other end is told to stop. */
  async request(method: string, params: unknown, { signal, onProgress }: CallOptions = {}): Promise<unknown> {
    this.closed.throwIfAborted();
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const request = { jsonrpc: "2.0" as const, id, method, params };
    const abandon = (): void => this.#client.receive(createJSONRPCErrorResponse(id, APPLICATION_ERROR, "abandoned"));
    const cancel = (): void => {
      this.notify(CANCEL, { id });
      abandon();
    };
    const answered = this.#client.requestAdvanced(request);
    this.#listeners.set(id, onProgress);
    signal?.addEventListener("abort", cancel);
    try {
      this.#send(request);
      const { result, error } = await answered;
      if (!error) return result;
      signal?.throwIfAborted();
      if (error.data === undefined) this.closed.throwIfAborted();
      throw fromFailure(error.data);
    } finally {
      abandon();
      this.#listeners.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Tells the other end something, without waiting to hear whether it arrived. */
  notify(method: string, params: unknown): void {
    this.#post({ jsonrpc: "2.0", method, params });
  }

  receive(message: unknown): void {
    if (typeof message !== "object" || message === null) {
      this.reject(new JevtabError("bad_message", "The message is not a JSON object."));
    } else if (isJSONRPCResponse(message)) {
      this.#client.receive(message);
    } else if (!isJSONRPCRequest(message)) {
      this.reject(new JevtabError("bad_message", "The message is not JSON-RPC 2.0."));
    } else if (message.method === CANCEL) {
      this.#serving.get(message.params?.id)?.abort(new JevtabError("cancelled", "The caller cancelled the call."));
    } else if (message.method === PROGRESS) {
      this.#listeners.get(message.params?.id)?.(message.params?.progress);
    } else {
      void this.#answer(message.id, message.method, message.params);
    }
  }

  receiveText(text: string): void {
    let message: unknown;
    try {
      message = JSON.parse(text);
    } catch {
      // The parser's own message would quote the text. `receive` answers for it.
    }
    this.receive(message);
  }

  /** Answers with an error. Without an id, it is for a message that could not be read at all. */
  reject(error: JevtabError, id: string | number | null = null): void {
    this.#post(createJSONRPCErrorResponse(id, APPLICATION_ERROR, error.message, error.toJSON()));
  }

  close(reason: JevtabError): void {
    this.#open.abort(reason);
    this.#client.rejectAllPendingRequests(reason.message);
    for (const request of this.#serving.values()) request.abort(reason);
  }

  async #answer(id: string | number | null | undefined, method: string, params: unknown): Promise<void> {
    const request = new AbortController();
    if (id !== undefined) this.#serving.set(id, request);
    try {
      const progress = (progress: Progress): void => this.notify(PROGRESS, { id, progress });
      const result = await this.#serve(method, params, { signal: request.signal, progress });
      if (id !== undefined && !this.closed.aborted) this.#send({ jsonrpc: "2.0", id, result: result ?? null });
    } catch (thrown) {
      if (id !== undefined) this.reject(toJevtabError(thrown), id);
    } finally {
      this.#serving.delete(id);
    }
  }

  #post(message: object): void {
    try {
      if (!this.closed.aborted) this.#send(message);
    } catch {
      // The link is going down, and its owner is about to call `close`.
    }
  }
}

export function refuse(method: string): never {
  throw new JevtabError("bad_message", `There is no method "${String(method).slice(0, 80)}".`);
}
