import browser from "webextension-polyfill";
import { JevtabError, messageOf } from "../../../../packages/core/src/protocol/errors.ts";
import { type Caller, calling } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { Peer } from "../../../../packages/core/src/protocol/rpc/peer.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { type PageContract, pageContract } from "../../links/page.ts";
import { isAllowed, notAllowedError } from "../policy/grants.ts";
import { onOff, whileOn } from "../policy/switch.ts";

export const TOP_FRAME = 0;

/** The content script of one document. Calls reject with `page_changed` once the document has gone. */
export interface PageFrame {
  tabId: number;
  frameId: number;
  /** -1 for the top frame. */
  parentFrameId: number;
  documentId: string;
  /** As the browser reports it, never the page. A frame with no origin of its own has its creator's. */
  site: string;
  call: Caller<PageContract>;
  closed: AbortSignal;
}

interface Connection extends PageFrame {
  disconnect(): void;
}

const connections = new Map<string, Promise<Connection>>();
const typedSecrets = new Map<string, Set<string>>();

/** The content script of a frame's present document, injected if need be. It never asks the user for a grant. */
export async function pageFrame(tabId: number, frameId: number, task: string): Promise<PageFrame> {
  whileOn().throwIfAborted();
  const key = `${tabId}:${frameId}`;
  let connection = connections.get(key);
  if (!connection) {
    connection = connect(tabId, frameId, task);
    connections.set(key, connection);
    const forget = (): void => void (connections.get(key) === connection && connections.delete(key));
    connection.then(({ closed }) => closed.addEventListener("abort", forget), forget);
  }
  const frame = await connection;
  assertAllowed(frame.site, task);
  return frame;
}

/** Lets go of a tab's frames, or of every tab's. Their content scripts fall idle. */
export function releaseFrames(tabId?: number): void {
  for (const [key, connection] of connections) {
    if (tabId !== undefined && !key.startsWith(`${tabId}:`)) continue;
    connections.delete(key);
    connection.then(
      (frame) => frame.disconnect(),
      () => {},
    );
  }
}

/** Has a secret that was typed on a site redacted in every document of that site, present and later. */
export async function addSecret(site: string, text: string): Promise<void> {
  typedSecrets.set(site, (typedSecrets.get(site) ?? new Set()).add(text));
  for (const connection of connections.values()) {
    connection.then((frame) => frame.site === site && frame.call("add_secret", { text })).catch(() => {});
  }
}

onOff(() => {
  releaseFrames();
  typedSecrets.clear();
});

export function assertAllowed(site: string, task: string): void {
  if (!isAllowed(site, task)) throw notAllowedError(site);
}

/** The site of a frame, given its parent's. */
export function siteOfFrame(url: string, parentSite: string | undefined): string | undefined {
  return siteOf(url) ?? (/^(about|data|blob):/.test(url) ? parentSite : undefined);
}

async function identify(
  tabId: number,
  frameId: number,
): Promise<Pick<PageFrame, "documentId" | "parentFrameId" | "site">> {
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId });
  if (!frame) throw new JevtabError("page_changed", "The page has gone.");
  const { url, documentId, parentFrameId } = frame;
  const parent = parentFrameId >= 0 && !siteOf(url) ? await identify(tabId, parentFrameId) : undefined;
  const site = siteOfFrame(url, parent?.site);
  if (!site) throw new JevtabError("page_unreadable", "No extension may read this page: it is not an http(s) page.");
  return { documentId, parentFrameId, site };
}

async function connect(tabId: number, frameId: number, task: string): Promise<Connection> {
  const { documentId, parentFrameId, site } = await identify(tabId, frameId);
  assertAllowed(site, task);
  await chrome.scripting
    .executeScript({ target: { tabId, documentIds: [documentId] }, files: ["content.js"], injectImmediately: true })
    .catch((thrown) => {
      const cause = messageOf(thrown);
      throw /No (document|frame|tab) with|was removed/.test(cause)
        ? new JevtabError("page_changed", "The page has gone.")
        : new JevtabError("page_unreadable", `No extension may read this page. ${cause}`);
    });
  const port = chrome.tabs.connect(tabId, { documentId });
  const peer = new Peer((message) => port.postMessage(message));
  const close = (): void => {
    void browser.runtime.lastError;
    peer.close(new JevtabError("page_changed", "The page has gone."));
  };
  port.onMessage.addListener((message) => peer.receive(message));
  port.onDisconnect.addListener(close);
  const disconnect = (): void => {
    port.disconnect();
    close();
  };
  const call = calling(pageContract, peer);
  // A port keeps its order, so this arrives before any call that reads the page.
  for (const text of typedSecrets.get(site) ?? []) call("add_secret", { text }).catch(() => {});
  return { tabId, frameId, parentFrameId, documentId, site, call, closed: peer.closed, disconnect };
}
