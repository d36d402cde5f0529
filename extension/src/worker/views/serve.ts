import browser from "webextension-polyfill";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { serving } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { Peer } from "../../../../packages/core/src/protocol/rpc/peer.ts";
import { VIEW_PORT, viewContract } from "../../links/views.ts";
import { loaded } from "../policy/state.ts";
import { switchOff } from "../policy/switch.ts";
import { viewHandlers } from "./handlers.ts";
import { keepPromptWindow } from "./prompt-window.ts";
import { serially } from "./serially.ts";
import { onViewStateChange, viewState } from "./state.ts";
import { keepToolbar } from "./toolbar.ts";

const views = new Set<Peer>();
const serveView = serving(viewContract, viewHandlers);

const push = serially(async () => {
  if (views.size === 0) return;
  const state = await viewState();
  for (const view of views) view.notify("show", state);
});

/** Serves the extension's own pages: the popup, the panel and the approval window. */
export function serveViews(): void {
  chrome.runtime.onConnect.addListener(accept);
  browser.commands.onCommand.addListener((command) => void (command === "switch-off" && switchOff()));
  onViewStateChange(push);
  keepToolbar();
  keepPromptWindow();
}

function accept(port: chrome.runtime.Port): void {
  // A content script has this extension's id too. The origin, which the browser fills in, tells them apart.
  if (port.name !== VIEW_PORT || port.sender?.origin !== location.origin) {
    port.disconnect();
    return;
  }
  const view = new Peer(
    (message) => port.postMessage(message),
    (method, params, incoming) => loaded.then(() => serveView(method, params, incoming)),
  );
  views.add(view);
  port.onMessage.addListener((message) => view.receive(message));
  port.onDisconnect.addListener(() => {
    views.delete(view);
    view.close(new JevtabError("cancelled", "The page was closed."));
  });
  push();
}
