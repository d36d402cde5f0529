import { get, update } from "idb-keyval";
import browser from "webextension-polyfill";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { HOST_NAME } from "../../../packages/core/src/protocol/identity.ts";
import type { LaunchOrder } from "../../../packages/core/src/protocol/links/host/session.ts";
import { type HostContract, hostContract } from "../../../packages/core/src/protocol/links/host.ts";
import { type Caller, calling } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { NativePeer } from "../../../packages/core/src/protocol/rpc/parts.ts";
import type { Serve } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";

type OnLinked = (launch: LaunchOrder | undefined) => Promise<void>;

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 3200;
const STEADY_MS = 1000;
const WAKE_ALARM = "host-link";

let link: Promise<NativePeer> | undefined;
let connect: () => Promise<NativePeer>;
let retryMs = FIRST_RETRY_MS;

/** Calls the host, and starts it first if the link is down. */
export const callHost: Caller<HostContract> = calling(hostContract, {
  request: async (method, params, options) => (await connect()).request(method, params, options),
});

/** Keeps the native port open, also while OFF, so that an agent is told why it is refused. */
export function keepHostLink(serve: Serve, onLinked: OnLinked): void {
  connect = () => (link ??= openLink(serve, onLinked));
  // A killed worker stays dead until an event wakes it. The alarm is the last resort.
  for (const event of [
    browser.runtime.onStartup,
    browser.alarms.onAlarm,
    browser.tabs.onActivated,
    browser.tabs.onUpdated,
    browser.windows.onFocusChanged,
  ]) {
    event.addListener(reconnect);
  }
  void browser.alarms.create(WAKE_ALARM, { periodInMinutes: 0.5 });
  reconnect();
}

function reconnect(): void {
  // A failure is told to whoever next calls the host.
  connect().catch(() => {});
}

async function openLink(serve: Serve, onLinked: OnLinked): Promise<NativePeer> {
  const opened = Date.now();
  const port = browser.runtime.connectNative(HOST_NAME);
  const peer = new NativePeer((message) => port.postMessage(message), serve);
  port.onMessage.addListener((message) => peer.receive(message));
  port.onDisconnect.addListener(() => {
    link = undefined;
    peer.close(linkError(chrome.runtime.lastError?.message ?? "The host has exited."));
    // A host that cannot start is tried less and less often, and in the end only on an event.
    retryMs = Date.now() - opened > STEADY_MS ? FIRST_RETRY_MS : retryMs * 2;
    if (retryMs <= LAST_RETRY_MS) setTimeout(reconnect, retryMs);
  });
  const hello = { version: VERSION, profile_id: await profileId(), browser: browserName() };
  const { launch } = await calling(hostContract, peer)("hello", hello);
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
