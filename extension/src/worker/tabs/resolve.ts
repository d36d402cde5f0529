import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Place } from "../../../../packages/core/src/protocol/links/place.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { isAllowed } from "../policy/grants.ts";
import { withEventLog } from "./events.ts";
import { untilLoaded } from "./loading.ts";
import { holderOf, SHARED_TASK, stoppedError, taskNamed, tasksLoaded, whileTask } from "./tasks.ts";

const TARGET_ID = /^[0-9a-f]{32}$/i;
const TAB_ID = /^\d{1,10}$/;

export type FoundTab = chrome.tabs.Tab & { id: number };

/** The tab that a caller names, by its id or by its CDP target's. */
export async function namedTab(name: string): Promise<FoundTab> {
  const id = TARGET_ID.test(name)
    ? (await chrome.debugger.getTargets()).find((target) => target.id === name.toUpperCase())?.tabId
    : TAB_ID.test(name) && Number(name) | 0;
  const tab = id ? await chrome.tabs.get(id).catch(() => undefined) : undefined;
  if (id && tab) return { ...tab, id };
  throw new JevtabError("unknown_tab", `There is no tab "${clip(name, 64)}". It may have been closed.`);
}

export function assertUsable(tabId: number, task: string): void {
  const holder = holderOf(tabId)?.task.name ?? task;
  if (holder === task || holder === SHARED_TASK) return;
  throw new JevtabError("tab_not_yours", `Tab ${tabId} belongs to the task "${holder}".`);
}

/** The tab that a call means, even if it has crashed or sleeps. */
export async function findTab({ task, tab }: Place): Promise<FoundTab> {
  await tasksLoaded;
  const { current, stopped } = taskNamed(task) ?? {};
  if (stopped) throw stoppedError(task);
  if (tab === undefined && current === undefined) throw new JevtabError("no_tab", `The task "${task}" has no tab.`);
  const found = await namedTab(tab ?? String(current)).catch((thrown) => {
    throw tab === undefined ? new JevtabError("tab_closed", `The task's current tab, ${current}, is closed.`) : thrown;
  });
  assertUsable(found.id, task);
  return found;
}

/** The tab that a call works in: the one named, or else its task's current one. It is never the tab in front. */
export async function resolveTab(place: Place): Promise<number> {
  return (await liveTab(place)).id;
}

export async function liveTab(place: Place): Promise<FoundTab> {
  const tab = await findTab(place);
  if (holderOf(tab.id)?.tab.crashed) {
    throw new JevtabError("tab_closed", `Tab ${tab.id} has crashed.`, { fix: "Reload it, or open the page again." });
  }
  const site = siteOf(tab.url);
  if (tab.discarded && site && isAllowed(site, place.task)) {
    await withEventLog(async (log) => {
      await chrome.tabs.reload(tab.id);
      await untilLoaded(tab.id, log, whileTask(place.task));
    });
  }
  return tab;
}
