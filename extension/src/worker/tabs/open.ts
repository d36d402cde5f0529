import { JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { TabPage } from "../../../../packages/core/src/protocol/links/worker/tabs.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { siteOf, siteToLoad } from "../../../../packages/core/src/text/site.ts";
import { debuggerOf, dialogOf } from "../debugger/session.ts";
import { requireSite } from "../policy/grants.ts";
import { withEventLog } from "./events.ts";
import { joinGroup } from "./group.ts";
import { untilLoaded } from "./loading.ts";
import { type HeldTab, hold, saveTasks, taskNamed, tasksLoaded } from "./tasks.ts";

export const TITLE_LENGTH = 300;

/** Asks the user for the tab's site unless it is allowed. */
export async function requireTabSite({ url }: chrome.tabs.Tab, task: string, signal: AbortSignal): Promise<void> {
  const site = siteOf(url);
  if (!site) throw new JevtabError("page_unreadable", "The tab does not show an http(s) page.");
  await requireSite(site, task, signal);
}

/** Names a tab's page. A redirect may have led to a site that is not allowed, of which nothing must be told. */
export async function describePage(tabId: number, task: string, signal: AbortSignal): Promise<TabPage> {
  const tab = await chrome.tabs.get(tabId).catch(() => {
    throw new JevtabError("tab_closed", `Tab ${tabId} is closed.`);
  });
  await requireTabSite(tab, task, signal);
  const { url = "", title = "" } = tab;
  return { status: "ok", tab: String(tabId), url, title: clip(title, TITLE_LENGTH), dialog: dialogOf(tabId) };
}

async function createTab(url: string, active: boolean): Promise<number> {
  // On macOS a browser keeps running with no window.
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const tab =
    windows.length > 0
      ? await chrome.tabs.create({ url, active })
      : (await chrome.windows.create({ url, focused: active }))?.tabs?.[0];
  if (tab?.id === undefined) throw new JevtabError("navigation_failed", "The browser did not open a tab.");
  return tab.id;
}

export async function openTab(url: string, task: string, front: boolean, signal: AbortSignal): Promise<TabPage> {
  await Promise.all([requireSite(siteToLoad(url), task, signal), tasksLoaded]);
  signal.throwIfAborted();
  const previous = taskNamed(task)?.current;
  return withEventLog(async (log) => {
    const tab: HeldTab = { id: await createTab(new URL(url).href, front) };
    hold(task, tab);
    try {
      await Promise.all([debuggerOf(tab.id), joinGroup(task, tab), untilLoaded(tab.id, log, signal)]);
      if (!log.last(tab.id, "committed")) {
        throw new JevtabError("navigation_failed", "The URL gave a download or an empty reply, not a page.");
      }
    } catch (thrown) {
      const held = taskNamed(task);
      if (held?.current === tab.id) held.current = previous;
      saveTasks();
      await chrome.tabs.remove(tab.id).catch(() => {});
      throw thrown;
    }
    return describePage(tab.id, task, signal).catch((thrown) => {
      throw toJevtabError(thrown).with({ tab: String(tab.id) });
    });
  });
}
