import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { TabRow, tabCalls } from "../../../../packages/core/src/protocol/links/worker/tabs.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { isAllowed } from "../policy/grants.ts";
import { closeTab, finishTask } from "./finish.ts";
import { describePage, openTab, requireTabSite, TITLE_LENGTH } from "./open.ts";
import { assertUsable, findTab, namedTab } from "./resolve.ts";
import { hold, holderOf, taskNamed, tasksLoaded } from "./tasks.ts";

function rowOf({ id = -1, url, title = "", active, discarded }: chrome.tabs.Tab, task: string): TabRow[] {
  const site = siteOf(url);
  const held = holderOf(id);
  if (!site && !held) return [];
  const allowed = site !== undefined && isAllowed(site, task);
  return [
    {
      tab: String(id),
      allowed,
      host: site ? new URL(site).hostname : "",
      ...(allowed && { url, title: clip(title, TITLE_LENGTH) }),
      task: held?.task.name,
      current: taskNamed(task)?.current === id || undefined,
      claimed: held?.tab.claimed,
      front: active || undefined,
      asleep: discarded || undefined,
    },
  ];
}

export const tabHandlers: Handlers<typeof tabCalls> = {
  open: ({ url, task, front = false }, { signal }) => openTab(url, task, front, signal),
  finish: ({ task, keep }, { signal }) => finishTask(task, keep, signal),

  async tabs({ task }) {
    const [tabs] = await Promise.all([chrome.tabs.query({}), tasksLoaded]);
    return tabs.flatMap((tab) => rowOf(tab, task));
  },

  async claim({ task, tab: name }, { signal }) {
    const [tab] = await Promise.all([namedTab(name), tasksLoaded]);
    assertUsable(tab.id, task);
    await requireTabSite(tab, task, signal);
    // Another task may have taken it while the user was being asked.
    assertUsable(tab.id, task);
    const held = holderOf(tab.id);
    hold(task, held?.task.name === task ? held.tab : { id: tab.id, claimed: true });
    return describePage(tab.id, task, signal);
  },

  async show(place, { signal }) {
    const { id, windowId } = await findTab(place);
    const page = await describePage(id, place.task, signal);
    await Promise.all([chrome.tabs.update(id, { active: true }), chrome.windows.update(windowId, { focused: true })]);
    return page;
  },

  async close(place, { signal }) {
    const { id } = await findTab(place);
    const held = holderOf(id)?.tab;
    if (!held) throw new JevtabError("tab_not_yours", `Tab ${id} is the user's: no task holds it.`);
    if (await closeTab(id, !held.claimed && !held.touched, signal)) return { status: "ok", closed: [String(id)] };
    throw new JevtabError("action_failed", `Tab ${id} stays open: its page warns of unsaved work.`, {
      fix: "Leave it to the user.",
    });
  },
};
