import { abortable } from "../../../../packages/core/src/time.ts";

const lastInLine = new Map<number, Promise<unknown>>();

/** Runs `work` when the tab's earlier work has ended. Other tabs do not wait for it. `work` is told if it waited. */
export function inTurn<T>(tabId: number, signal: AbortSignal, work: (waited: boolean) => Promise<T>): Promise<T> {
  const waits = lastInLine.has(tabId);
  const earlier = lastInLine.get(tabId) ?? Promise.resolve();
  const result = abortable(earlier, signal).then(() => work(waits));
  const ended = Promise.allSettled([earlier, result]).then(() => {
    if (lastInLine.get(tabId) === ended) lastInLine.delete(tabId);
  });
  lastInLine.set(tabId, ended);
  return result;
}
