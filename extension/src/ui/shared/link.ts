import "../../links/jitless.ts";
import browser from "webextension-polyfill";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { type Caller, calling, serving } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { Peer } from "../../../../packages/core/src/protocol/rpc/peer.ts";
import { VIEW_PORT, type ViewContract, type ViewState, viewContract, viewPushes } from "../../links/views.ts";

const RECONNECT_MS = 200;

let peer: Peer;

export const callWorker: Caller<ViewContract> = calling(viewContract, {
  request: (method, params, options) => peer.request(method, params, options),
});

/** Keeps a port to the worker open. Connecting also wakes a worker that has died. */
export function keepWorkerLink(show: (state: ViewState) => void): void {
  const port = browser.runtime.connect({ name: VIEW_PORT });
  const opened = new Peer((message) => port.postMessage(message), serving(viewPushes, { show }));
  peer = opened;
  port.onMessage.addListener((message) => opened.receive(message));
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    opened.close(new JevtabError("link_lost", "The extension is restarting.", { fix: "Try again." }));
    setTimeout(keepWorkerLink, RECONNECT_MS, show);
  });
}
