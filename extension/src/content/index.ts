import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { Peer, refuse } from "../../../packages/core/src/protocol/rpc/peer.ts";
import type { PageContract } from "../links/page.ts";
import { actHandlers } from "./act/handlers.ts";
import type { PageHandlers } from "./context.ts";
import { readHandlers } from "./read/handlers.ts";
import { riskHandlers } from "./risk/handlers.ts";
import { tableHandlers } from "./table/handlers.ts";

const handlers: PageHandlers<PageContract> = { ...tableHandlers, ...actHandlers, ...riskHandlers, ...readHandlers };

function serve(port: chrome.runtime.Port): void {
  const peer: Peer = new Peer(
    (message) => port.postMessage(message),
    (method, params, incoming) =>
      Object.hasOwn(handlers, method)
        ? Reflect.get(handlers, method)(params, { ...incoming, connection: peer.closed })
        : refuse(method),
  );
  port.onMessage.addListener((message) => peer.receive(message));
  port.onDisconnect.addListener(() => peer.close(new JevtabError("link_lost", "The worker let go of this frame.")));
}

// The worker injects this file whenever it has no port here. The first copy holds the document's refs, so it stays.
const INJECTED = Symbol.for(chrome.runtime.id);
if (!(INJECTED in globalThis)) {
  Reflect.set(globalThis, INJECTED, true);
  chrome.runtime.onConnect.addListener(serve);
}
