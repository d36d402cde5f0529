import pLimit from "p-limit";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import type { ViewContract } from "../../links/views.ts";
import { callHost } from "../host-link.ts";
import { highlightRef, leftOut } from "../observe/inspect.ts";
import { observeTab } from "../observe/observe.ts";
import { currentSettings } from "../policy/settings.ts";
import { holderOf } from "../tabs/tasks.ts";

/** The panel sees a tab as the task that holds it does, grants included. */
function taskOf(tabId: number): string {
  return holderOf(tabId)?.task.name ?? "jevtab-panel";
}

/** Marks take turns, so that the end of one never wipes the next. */
const marking = pLimit(1);

async function markUntilCancelled(tabId: number, ref: string, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  const cancelled = new Promise((resolve) => signal.addEventListener("abort", resolve));
  // A row whose element has gone lights nothing up.
  await highlightRef(tabId, taskOf(tabId), ref, signal).then(
    () => cancelled,
    () => {},
  );
  await highlightRef(tabId, taskOf(tabId), undefined, signal);
}

export const inspectHandlers: Handlers<Pick<ViewContract, "table" | "left_out" | "highlight" | "try_goal">> = {
  table: ({ tab }, { signal }) => observeTab(tab, taskOf(tab), {}, signal),
  left_out: ({ tab }, { signal }) => leftOut(tab, taskOf(tab), signal),
  highlight: ({ tab, ref }, { signal }) => marking(markUntilCancelled, tab, ref, signal),
  try_goal({ tab, ...trial }, { signal }) {
    if (trial.pasted === undefined && tab === undefined) throw new JevtabError("no_tab", "No tab is open.");
    const place = tab === undefined ? undefined : { tab: String(tab), task: taskOf(tab) };
    return callHost("try_goal", { ...trial, place, settings: currentSettings() }, { signal });
  },
};
