import { setImmediate } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { abortable } from "../../../packages/core/src/time.ts";
import type { Credential } from "../credentials/key.ts";
import { EnvHttpProxyAgent } from "./proxy-agent.ts";

// The process's connection to Jev. A cold one costs more than a decision does, so it is opened early and kept.

export interface HttpReply {
  status: number;
  headers: Dispatcher.ResponseData["headers"];
  text: string;
}

/** Limit: a reply from Jev, in bytes. */
const MAX_REPLY_BYTES = 4 * 1024 * 1024;
/** Limit: how long the connection is kept warm after its last use, in milliseconds. */
const WARM_MS = 10 * 60 * 1000;
/** Load balancers commonly close a connection after a minute of silence. */
const HEARTBEAT_MS = 45_000;
const WARM_UP_TIMEOUT_MS = 2000;

let agent: Dispatcher | undefined;
let lastExchange = Number.NEGATIVE_INFINITY;
let warmingUp: Promise<unknown> | undefined;
let heartbeat: NodeJS.Timeout | undefined;

/** The caller's deadline is the only clock, and a dispatcher follows no redirect. */
function newAgent(): Dispatcher {
  try {
    return new EnvHttpProxyAgent({
      keepAliveTimeout: WARM_MS,
      keepAliveMaxTimeout: WARM_MS,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  } catch {
    throw new JevtabError("model_unavailable", "The proxy's address is not a URL.", {
      fix: "Write HTTPS_PROXY and HTTP_PROXY as http://HOST:PORT.",
    });
  }
}

async function exchange(url: string, key: string, signal: AbortSignal, body?: string): Promise<HttpReply> {
  const { origin, pathname: path } = new URL(url);
  const headers = {
    authorization: `Bearer ${key}`,
    "user-agent": `jevtab/${VERSION}`,
    accept: "application/json",
    ...(body && { "content-type": "application/json" }),
  };
  const method = body ? "POST" : "GET";
  agent ??= newAgent();
  // undici heeds the signal only once it has a connection.
  const response = await abortable(agent.request({ origin, path, method, headers, body, signal }), signal);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES)
      throw new JevtabError("model_invalid_response", `Jev's reply is over the limit of ${MAX_REPLY_BYTES} bytes.`);
    chunks.push(chunk);
  }
  // undici frees the connection one turn later, and would open a second one for a request made before that.
  await setImmediate();
  lastExchange = performance.now();
  return { status: response.statusCode, headers: response.headers, text: Buffer.concat(chunks).toString() };
}

export async function post({ endpoint, key }: Credential, body: string, signal: AbortSignal): Promise<HttpReply> {
  if (warmingUp) await abortable(warmingUp, signal);
  return exchange(endpoint, key, signal, body);
}

/** Opens the connection unless it is in use, and keeps it open for a while. Listing the models is free. */
export function keepWarm(credential: () => Promise<Credential>): void {
  const until = performance.now() + WARM_MS;
  const listModels = async (): Promise<unknown> => {
    const { endpoint, key } = await credential();
    return exchange(endpoint.replace(/systemone$/, "models"), key, AbortSignal.timeout(WARM_UP_TIMEOUT_MS));
  };
  const beat = (): void => {
    if (performance.now() - lastExchange >= HEARTBEAT_MS) {
      lastExchange = performance.now();
      // A failure here is reported by the request that meets it next.
      warmingUp = listModels().catch(() => {});
    }
    const next = lastExchange + HEARTBEAT_MS;
    if (next < until) heartbeat = setTimeout(beat, next - performance.now()).unref();
  };
  letCool();
  beat();
}

export function letCool(): void {
  clearTimeout(heartbeat);
}
