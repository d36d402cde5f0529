import { abortable } from "../../../../packages/core/src/time.ts";

/** Something that happened to a tab. Navigation is that of its top frame. */
export type TabEvent = { tabId: number } & (
  | { kind: "navigating" | "committed" | "parsed" | "loaded" | "url_changed"; url: string }
  | { kind: "load_failed"; url: string; cause: string }
  | { kind: "frame_navigated"; frameId: number }
  | { kind: "opened"; child: number; url: string }
  | { kind: "download"; url: string; name: string }
  | { kind: "input_arrived" | "opening" | "dialog" | "requests_ended" | "closed" | "crashed" }
);
export type Kind = TabEvent["kind"];

const listeners = new Set<(event: TabEvent) => void>();

export function emit(event: TabEvent): void {
  for (const listener of listeners) listener(event);
}

/** Calls `listener` for every event, until the function that it returns is called. */
export function onTabEvent(listener: (event: TabEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Records events from now on, so that one that comes at once is not missed by whoever asks later. */
export class EventLog {
  readonly #events: TabEvent[] = [];
  readonly #waiting = new Set<() => void>();
  readonly close = onTabEvent((event) => {
    this.#events.push(event);
    for (const check of this.#waiting) check();
  });

  /** The tab's latest event of one of these kinds. */
  last<K extends Kind>(tabId: number, ...kinds: K[]): (TabEvent & { kind: K }) | undefined {
    return this.#events.findLast(
      (event): event is TabEvent & { kind: K } => event.tabId === tabId && kinds.includes(event.kind as K),
    );
  }

  /** Resolves with what `probe` finds, now or after an event; or with nothing after `milliseconds`. */
  until<T>(probe: () => T | undefined | false, milliseconds: number, signal: AbortSignal): Promise<T | undefined> {
    const { promise, resolve } = Promise.withResolvers<T | undefined>();
    const check = (): void => {
      const found = probe();
      if (found) resolve(found);
    };
    const timer = setTimeout(() => resolve(undefined), milliseconds);
    this.#waiting.add(check);
    check();
    return abortable(promise, signal).finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(check);
    });
  }
}

export async function withEventLog<T>(work: (log: EventLog) => Promise<T>): Promise<T> {
  const log = new EventLog();
  try {
    return await work(log);
  } finally {
    log.close();
  }
}

const { webNavigation } = chrome;
for (const [kind, source] of [
  ["navigating", webNavigation.onBeforeNavigate],
  ["committed", webNavigation.onCommitted],
  ["parsed", webNavigation.onDOMContentLoaded],
  ["loaded", webNavigation.onCompleted],
  ["url_changed", webNavigation.onHistoryStateUpdated],
  ["url_changed", webNavigation.onReferenceFragmentUpdated],
] as const) {
  source.addListener(({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }) => {
    if (frameId === 0) emit({ tabId, kind, url });
    else if (kind === "parsed") emit({ tabId, kind: "frame_navigated", frameId });
  });
}
webNavigation.onErrorOccurred.addListener(({ tabId, frameId, url, error }) => {
  if (frameId === 0) emit({ tabId, kind: "load_failed", url, cause: error });
});
webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) =>
  emit({ tabId: sourceTabId, kind: "opened", child: tabId, url }),
);
chrome.tabs.onRemoved.addListener((tabId) => emit({ tabId, kind: "closed" }));
