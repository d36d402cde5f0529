import pLimit from "p-limit";
import { type HeldTab, SHARED_TASK, saveTasks, taskNamed } from "./tasks.ts";

const grouping = pLimit(1);

/** Puts a tab in its task's group. Tabs take turns, or two that open together would make a group each. */
export function joinGroup(task: string, tab: HeldTab): Promise<void> {
  // A popup window, and some browsers, have no groups. The tab works without one.
  return grouping(join, task, tab).catch(() => {});
}

async function join(task: string, tab: HeldTab): Promise<void> {
  const { windowId } = await chrome.tabs.get(tab.id);
  const groups = await chrome.tabGroups.query({ windowId });
  const groupId = groups.find(({ id }) => taskNamed(task)?.tabs.some(({ group }) => group === id))?.id;
  const where = groupId === undefined ? { createProperties: { windowId } } : { groupId };
  tab.group = await chrome.tabs.group({ tabIds: [tab.id], ...where });
  saveTasks();
  const title = task === SHARED_TASK ? "Jevtab" : `Jevtab: ${task}`;
  if (groupId === undefined) await chrome.tabGroups.update(tab.group, { title, color: "blue" });
}
