import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { detach } from "../debugger/session.ts";
import { releaseFrames } from "../pages/frames.ts";
import { onTabEvent } from "./events.ts";

/** The task that the CLI's calls share. Any caller may use its tabs. */
export const SHARED_TASK = "default";
const STORAGE_KEY = "tasks-v1";

export interface HeldTab {
  id: number;
  /** The tab was the user's before, so finishing never closes it. */
  claimed?: boolean;
  /** The group that the task put it in. */
  group?: number;
  opener?: number;
  /** The user typed in it, or had it in front while Jevtab could not tell. */
  touched?: "typed_in" | "used";
  crashed?: boolean;
}

export interface Task {
  name: string;
  tabs: HeldTab[];
  /** It stays when its tab is closed, so that the next call fails instead of reaching another page. */
  current?: number;
  stopped?: boolean;
}

const tasks = new Map<string, Task>();
const running = new Map<string, AbortController>();
const changeListeners: (() => void)[] = [];
const endListeners: ((name: string) => void)[] = [];

/** Resolves once the tasks of an earlier worker are back. Await it before the synchronous functions here. */
export const tasksLoaded: Promise<void> = chrome.storage.session.get(STORAGE_KEY).then((stored) => {
  for (const task of (stored[STORAGE_KEY] ?? []) as Task[]) tasks.set(task.name, task);
});

export function saveTasks(): void {
  void chrome.storage.session.set({ [STORAGE_KEY]: [...tasks.values()] });
  for (const listener of changeListeners) listener();
}

export function taskNamed(name: string): Task | undefined {
  return tasks.get(name);
}

export function holderOf(tabId: number): { task: Task; tab: HeldTab } | undefined {
  for (const task of tasks.values()) {
    const tab = task.tabs.find(({ id }) => id === tabId);
    if (tab) return { task, tab };
  }
  return undefined;
}

/** Gives a tab to a task, which starts if it is new or was stopped. */
export function hold(name: string, tab: HeldTab, { current = true } = {}): void {
  const holder = holderOf(tab.id)?.task;
  if (holder) holder.tabs = holder.tabs.filter(({ id }) => id !== tab.id);
  const task = tasks.get(name) ?? { name, tabs: [] };
  tasks.set(name, Object.assign(task, { stopped: false, tabs: [...task.tabs, tab] }));
  if (current || task.current === undefined) task.current = tab.id;
  saveTasks();
}

export async function listTasks(): Promise<{ name: string; tabs: number[]; current?: number }[]> {
  await tasksLoaded;
  return [...tasks.values()]
    .filter(({ tabs, stopped }) => tabs.length > 0 && !stopped)
    .map(({ name, tabs, current }) => ({ name, tabs: tabs.map(({ id }) => id), current }));
}

export function onTasksChanged(listener: () => void): void {
  changeListeners.push(listener);
}

/** Runs `listener` when a task finishes or is stopped. */
export function onTaskEnded(listener: (name: string) => void): void {
  endListeners.push(listener);
}

export function stoppedError(name: string): JevtabError {
  return new JevtabError("stopped", `The user has stopped the task "${name}".`);
}

/** Aborts, with the `stopped` error, when the user next stops the task. */
export function whileTask(name: string): AbortSignal {
  const controller = running.get(name) ?? new AbortController();
  running.set(name, controller);
  return controller.signal;
}

/** Lets go of a task's tabs, which stay open, and forgets the task. */
export function endTask(name: string): void {
  for (const { id } of tasks.get(name)?.tabs ?? []) {
    detach(id);
    releaseFrames(id);
  }
  tasks.delete(name);
  running.delete(name);
  for (const listener of endListeners) listener(name);
  saveTasks();
}

/** Aborts the task's calls, and refuses more until it opens or claims a tab. Its tabs become the user's. */
export async function stopTask(name: string): Promise<void> {
  await tasksLoaded;
  running.get(name)?.abort(stoppedError(name));
  endTask(name);
  tasks.set(name, { name, tabs: [], stopped: true });
  saveTasks();
}

onTabEvent(async ({ tabId, kind }) => {
  if (kind !== "closed" && kind !== "crashed" && kind !== "committed") return;
  await tasksLoaded;
  const held = holderOf(tabId);
  if (!held || (kind === "committed" && !held.tab.crashed)) return;
  const { task, tab } = held;
  tab.crashed = kind === "crashed";
  if (kind === "closed") {
    task.tabs = task.tabs.filter((other) => other !== tab);
    // A popup that closes hands back to the page that opened it, as it does for a person.
    if (task.current === tabId && task.tabs.some(({ id }) => id === tab.opener)) task.current = tab.opener;
  }
  saveTasks();
});
