import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Dialog } from "../../../../packages/core/src/protocol/observation.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { abortable } from "../../../../packages/core/src/time.ts";
import { onOff, switchOff, whileOn } from "../policy/switch.ts";
import { emit, onTabEvent } from "../tabs/events.ts";

/** Limit: how long the debugger stays attached to a tab that no call uses, in milliseconds. */
const IDLE_MS = 120_000;
const DIALOG_TEXT = 2000;

type Listener = (params: never, sessionId: string | undefined) => void;

/** The debugger's attachment to one tab. */
export class TabDebugger {
  readonly #tabId: number;
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #attached = new AbortController();
  #idle: ReturnType<typeof setTimeout> | undefined;
  dialog: Dialog | undefined;
  /** The URL of the frame that opened the dialog. */
  dialogUrl = "";
  /** The viewport has a size of its own, which would end with the attachment. */
  resized = false;

  constructor(tabId: number) {
    this.#tabId = tabId;
  }

  get closed(): AbortSignal {
    return this.#attached.signal;
  }

  send<Result = unknown>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const reply = chrome.debugger.sendCommand({ tabId: this.#tabId, sessionId }, method, { ...params });
    return abortable(reply as Promise<Result>, this.closed);
  }

  /** Sends a command whose answer does not matter. */
  post(method: string, params: object = {}): void {
    this.send(method, params).catch(() => {});
  }

  /** Listens for an event, until the function that it returns is called. */
  on<Params>(method: string, listener: (params: Params, sessionId: string | undefined) => void): () => void {
    const listeners = this.#listeners.get(method) ?? new Set();
    this.#listeners.set(method, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  receive(method: string, params: unknown, sessionId: string | undefined): void {
    for (const listener of this.#listeners.get(method) ?? []) listener(params as never, sessionId);
  }

  /** An open dialog keeps the attachment, since a later one would not be told of it. */
  touch(): void {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => (this.dialog || this.resized ? this.touch() : detach(this.#tabId)), IDLE_MS);
  }

  end(): void {
    clearTimeout(this.#idle);
    this.#attached.abort(new JevtabError("action_failed", "The debugger was detached from the tab."));
  }
}

const attachments = new Map<number, Promise<TabDebugger | undefined>>();
const sessions = new Map<number, TabDebugger>();

/** Attaches to a tab, unless that is done. Gives nothing where a policy or another extension's frame forbids it. */
export async function debuggerOf(tabId: number): Promise<TabDebugger | undefined> {
  whileOn().throwIfAborted();
  if (!attachments.has(tabId)) attachments.set(tabId, attach(tabId));
  const session = await attachments.get(tabId);
  if (session) session.touch();
  else attachments.delete(tabId);
  return session;
}

/** The attachment that a tab has now. It makes none. */
export function attachedTo(tabId: number): TabDebugger | undefined {
  return sessions.get(tabId);
}

export function detach(tabId: number): void {
  if (sessions.has(tabId)) chrome.debugger.detach({ tabId }).catch(() => {});
  forget(tabId);
}

export function dialogOf(tabId: number): Dialog | undefined {
  return sessions.get(tabId)?.dialog;
}

/** Settles as `work` does, unless a dialog or a crash stops the page first: its content scripts would never answer. */
export function unlessDialog<T>(tabId: number, work: Promise<T>): Promise<T> {
  const blocked = new AbortController();
  const check = (): void => {
    const dialog = dialogOf(tabId);
    if (!dialog) return;
    blocked.abort(
      new JevtabError("dialog_open", `The page waits on a ${dialog.type} dialog.`, { details: { dialog } }),
    );
  };
  const stop = onTabEvent((event) => {
    if (event.tabId !== tabId) return;
    if (event.kind === "crashed") blocked.abort(new JevtabError("tab_closed", `Tab ${tabId} has crashed.`));
    else check();
  });
  check();
  return abortable(work, blocked.signal).finally(stop);
}

function forget(tabId: number): void {
  sessions.get(tabId)?.end();
  sessions.delete(tabId);
  attachments.delete(tabId);
}

async function attach(tabId: number): Promise<TabDebugger | undefined> {
  const connect = (): Promise<void> => chrome.debugger.attach({ tabId }, "1.3");
  try {
    // An attachment outlives the worker that made it, and only detaching resets its state.
    await connect().catch(() => chrome.debugger.detach({ tabId }).then(connect));
  } catch {
    return undefined;
  }
  const session = new TabDebugger(tabId);
  sessions.set(tabId, session);
  if (whileOn().aborted) detach(tabId);
  report(tabId, session);
  // Commands run in order, so nothing need wait for these. The last two make a background tab render and take input.
  session.post("Page.enable");
  session.post("Emulation.setFocusEmulationEnabled", { enabled: true });
  session.post("Page.startScreencast", { maxWidth: 16, maxHeight: 16 });
  whileOn().throwIfAborted();
  return session;
}

function report(tabId: number, session: TabDebugger): void {
  session.on<{ type: string; message: string; url: string; defaultPrompt?: string }>(
    "Page.javascriptDialogOpening",
    ({ type, message, url, defaultPrompt }) => {
      const default_text = defaultPrompt ? clip(defaultPrompt, DIALOG_TEXT) : undefined;
      session.dialog = { type, message: clip(message, DIALOG_TEXT), default_text };
      session.dialogUrl = url;
      emit({ tabId, kind: "dialog" });
    },
  );
  session.on("Page.javascriptDialogClosed", () => {
    session.dialog = undefined;
  });
  session.on<{ url: string; suggestedFilename: string }>("Page.downloadWillBegin", ({ url, suggestedFilename }) =>
    emit({ tabId, kind: "download", url, name: suggestedFilename }),
  );
  session.on("Page.windowOpen", () => emit({ tabId, kind: "opening" }));
  session.on("Inspector.targetCrashed", () => emit({ tabId, kind: "crashed" }));
}

chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, method, params) =>
  sessions.get(tabId)?.receive(method, params, sessionId),
);
chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => {
  // Dismissing the browser's debugging bar is the user's way to say stop.
  if (reason === "canceled_by_user") void switchOff();
  forget(tabId);
});
onOff(() => {
  for (const tabId of [...sessions.keys()]) detach(tabId);
});
