import { debuggerOf } from "../debugger/session.ts";
import { onTabEvent } from "./events.ts";
import { joinGroup } from "./group.ts";
import { type HeldTab, hold, holderOf } from "./tasks.ts";
import { watchTab } from "./touched.ts";

// A tab that an action opens joins the task. One that the user opens from the same page does not.

/** A page may open a tab for this long after a click. */
const ACTIVATION_MS = 5000;

interface LastInput {
  task: string;
  /** When the action ended. */
  ended?: number;
}

const lastInputs = new Map<number, LastInput>();
/** Each window's tab in front, and the one before it. */
const fronts = new Map<number, { now?: number; before?: number }>();

/** Says that a task is sending input to a tab, until the function that it returns is called. */
export function expectTabs(tabId: number, task: string): () => void {
  const input: LastInput = { task };
  lastInputs.set(tabId, input);
  return () => {
    input.ended = Date.now();
  };
}

/** The browser puts a new tab in front. The user gets theirs back, unless they were watching the opener. */
function giveFrontBack(child: number, opener: number): void {
  for (const { now, before } of fronts.values()) {
    if (now !== child || before === undefined || before === opener) continue;
    chrome.tabs.update(before, { active: true }).catch(() => {});
  }
}

function isWatched(opener: number, child: number): boolean {
  return [...fronts.values()].some(({ now, before }) => now === opener || (now === child && before === opener));
}

onTabEvent((event) => {
  if (event.kind === "closed") lastInputs.delete(event.tabId);
  if (event.kind !== "opened") return;
  const { tabId: opener, child } = event;
  const input = lastInputs.get(opener);
  if (!input || !holderOf(opener)) return;
  const late = input.ended !== undefined;
  if (late && (Date.now() - Number(input.ended) > ACTIVATION_MS || isWatched(opener, child))) return;
  giveFrontBack(child, opener);
  const tab: HeldTab = { id: child, opener };
  hold(input.task, tab, { current: !late });
  debuggerOf(child).catch(() => {});
  void joinGroup(input.task, tab);
  void watchTab(child);
});

chrome.tabs.onActivated.addListener(({ tabId, windowId }) => {
  fronts.set(windowId, { now: tabId, before: fronts.get(windowId)?.now });
});
chrome.windows.onRemoved.addListener((windowId) => fronts.delete(windowId));
void chrome.tabs.query({ active: true }).then((tabs) => {
  for (const { id, windowId } of tabs) if (!fronts.has(windowId)) fronts.set(windowId, { now: id });
});
