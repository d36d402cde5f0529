import browser from "webextension-polyfill";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import type { ViewState } from "../../links/views.ts";
import { listGrants } from "../policy/grants.ts";
import { pendingPrompts } from "../policy/prompts.ts";
import { policyState } from "../policy/report.ts";
import { loaded, onPolicyChange } from "../policy/state.ts";
import { listTasks, onTasksChanged } from "../tabs/tasks.ts";
import { keyChange } from "./key.ts";

export function onViewStateChange(listener: () => void): void {
  onPolicyChange(listener);
  onTasksChanged(listener);
  for (const event of [browser.tabs.onActivated, browser.tabs.onUpdated, browser.windows.onFocusChanged]) {
    event.addListener(listener);
  }
}

export async function viewState(): Promise<ViewState> {
  const [tab, tasks, commands] = await Promise.all([frontTab(), runningTasks(), browser.commands.getAll(), loaded]);
  return {
    policy: policyState(),
    grants: listGrants(),
    prompts: pendingPrompts(),
    tasks,
    tab,
    keyChange,
    shortcut: commands.find(({ name }) => name === "switch-off")?.shortcut,
  };
}

/** The tab in front. Where that is one of Jevtab's own pages, it is the tab that was in front before. */
async function frontTab(): Promise<ViewState["tab"]> {
  const front = await chrome.windows.getLastFocused({ populate: true, windowTypes: ["normal"] }).catch(() => undefined);
  const [tab] = (front?.tabs ?? [])
    .filter(({ url, pendingUrl }) => !(pendingUrl ?? url)?.startsWith(location.origin))
    .sort((a, b) => Number(b.active) - Number(a.active) || (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  if (tab?.id === undefined) return undefined;
  return { id: tab.id, url: tab.url ?? "", loading: tab.status === "loading", site: siteOf(tab.url) };
}

async function runningTasks(): Promise<ViewState["tasks"]> {
  const titleOf = (tabId: number): Promise<string | undefined> =>
    browser.tabs.get(tabId).then(
      ({ title }) => title,
      () => undefined,
    );
  return Promise.all(
    (await listTasks()).map(async ({ name, tabs, current }) => ({
      name,
      tabs: tabs.length,
      title: current === undefined ? undefined : await titleOf(current),
    })),
  );
}
