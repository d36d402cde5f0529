import { get, update } from "idb-keyval";
import browser from "webextension-polyfill";
import { JevtabError, toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { HOST_NAME } from "../../../packages/core/src/protocol/identity.ts";
import type { LaunchOrder } from "../../../packages/core/src/protocol/links/host/session.ts";
import { type HostContract, hostContract } from "../../../packages/core/src/protocol/links/host.ts";
import { type Caller, calling } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { NativePeer } from "../../../packages/core/src/protocol/rpc/parts.ts";
import type { Serve } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";

interface Listeners {
  onLinked(launch: LaunchOrder | undefined): Promise<void>;
  onLost(error: JevtabError): void;
}

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 3200;
const STEADY_MS = 1000;

let link: Promise<NativePeer> | undefined;
let connect: () => Promise<NativePeer>;
let retryMs = FIRST_RETRY_MS;

/** Calls the host, and starts it first if the link is down. */
export const callHost: Caller<HostContract> = calling(hostContract, {
  request: async (method, params, options) => (await connect()).request(method, params, options),
});

/** Keeps the native port open, also while OFF, so that an agent is told why it is refused. */
export function keepHostLink(serve: Serve, listeners: Listeners): void {
  connect = () => (link ??= openLink(serve, listeners));
  reconnect();
}

export function reconnect(): void {
  // A failure is told to whoever next calls the host.
  connect().catch(() => {});
}

async function openLink(serve: Serve, { onLinked, onLost }: Listeners): Promise<NativePeer> {
  const opened = Date.now();
  const port = browser.runtime.connectNative(HOST_NAME);
  const peer = new NativePeer((message) => port.postMessage(message), serve);
  port.onMessage.addListener((message) => peer.receive(message));
  port.onDisconnect.addListener(() => drop(linkError(chrome.runtime.lastError?.message ?? "The host has exited.")));

  function drop(error: JevtabError): void {
    link = undefined;
    port.disconnect();
    peer.close(error);
    onLost(error);
    // A host that cannot start is tried less and less often, and in the end only on an event.
    retryMs = Date.now() - opened > STEADY_MS ? FIRST_RETRY_MS : retryMs * 2;
    if (retryMs <= LAST_RETRY_MS) setTimeout(reconnect, retryMs);
  }

  const hello = { version: VERSION, profile_id: await profileId(), browser: browserName() };
  const { launch } = await calling(hostContract, peer)("hello", hello).catch((thrown) => {
    // A host that could not open its socket is of no use.
    if (!peer.closed.aborted) drop(toJevtabError(thrown));
    throw thrown;
  });
  retryMs = FIRST_RETRY_MS / 2;
  // Not awaited: it calls the host, which waits for this function.
  void onLinked(launch);
  return peer;
}

function linkError(cause: string): JevtabError {
  return /not found|forbidden/i.test(cause)
    ? new JevtabError("no_browser", `The host is not installed. ${cause}`, { fix: "Run `jevtab setup`." })
    : new JevtabError("link_lost", cause);
}

/** A random name for this browser profile, by which clients tell several apart. */
async function profileId(): Promise<string> {
  await update<string>("profile-id", (id) => id ?? crypto.randomUUID().slice(0, 8));
  return String(await get("profile-id"));
}

function browserName(): string {
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string }[] } };
  const brands = userAgentData?.brands.map(({ brand }) => brand) ?? [];
  return brands.find((brand) => !/Chromium|Brand/.test(brand)) ?? "Chromium";
}
