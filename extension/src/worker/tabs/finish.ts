import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { FinishedTask } from "../../../../packages/core/src/protocol/links/worker/tabs.ts";
import { attachedTo, debuggerOf, dialogOf } from "../debugger/session.ts";
import { withEventLog } from "./events.ts";
import { endTask, type HeldTab, taskNamed, tasksLoaded } from "./tasks.ts";

type Reason = FinishedTask["left_open"][number]["reason"];

const CLOSE_MS = 5000;

/** Closes a tab, and tells whether it has gone. A page that warns of unsaved work stays, unless `force` is set. */
export function closeTab(tabId: number, force: boolean, signal: AbortSignal): Promise<boolean> {
  return withEventLog(async (log) => {
    const closed = () => log.last(tabId, "closed");
    await debuggerOf(tabId);
    chrome.tabs.remove(tabId).catch(() => {});
    await log.until(() => closed() || dialogOf(tabId)?.type === "beforeunload", CLOSE_MS, signal);
    if (closed()) return true;
    await attachedTo(tabId)
      ?.send("Page.handleJavaScriptDialog", { accept: force })
      .catch(() => {});
    return force && Boolean(await log.until(closed, CLOSE_MS, signal));
  });
}

async function reasonToLeave(tab: HeldTab, keep: string[]): Promise<Reason | undefined> {
  if (tab.claimed) return "claimed";
  if (keep.includes(String(tab.id))) return "kept";
  if (tab.touched) return tab.touched;
  const now = await chrome.tabs.get(tab.id).catch(() => undefined);
  return now && tab.group !== undefined && now.groupId !== tab.group ? "moved" : undefined;
}

export async function finishTask(task: string, keep: string[], signal: AbortSignal): Promise<FinishedTask> {
  await tasksLoaded;
  const tabs = taskNamed(task)?.tabs ?? [];
  // A mistyped id must not close the very tab that was meant to stay.
  const unknown = keep.find((kept) => !tabs.some(({ id }) => String(id) === kept));
  if (unknown)
    throw new JevtabError("unknown_tab", `The task "${task}" has no tab ${unknown} to keep. None was closed.`);
  const outcomes = await Promise.all(
    tabs.map(async (tab) => {
      let reason = await reasonToLeave(tab, keep);
      if (!reason && !(await closeTab(tab.id, false, signal))) reason = "unsaved";
      if (reason && reason !== "claimed" && reason !== "moved") await chrome.tabs.ungroup(tab.id).catch(() => {});
      return { tab: String(tab.id), reason };
    }),
  );
  endTask(task);
  return {
    status: "ok",
    task,
    closed: outcomes.flatMap(({ tab, reason }) => (reason ? [] : tab)),
    left_open: outcomes.flatMap(({ tab, reason }) => (reason ? { tab, reason } : [])),
  };
}
