import { hasCode } from "../../../../packages/core/src/protocol/errors.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { onOff } from "../policy/switch.ts";
import { onTabEvent } from "./events.ts";
import { type HeldTab, holderOf, saveTasks, tasksLoaded } from "./tasks.ts";

// Notes which of a task's own tabs the user has worked in, so that finishing leaves them open.

const watched = new WeakSet<PageFrame>();

function mark(tab: HeldTab, how: HeldTab["touched"]): void {
  if (tab.touched === "typed_in") return;
  tab.touched = how;
  saveTasks();
}

/** With `replaced`, the port at hand may still be that of the document which is going. */
async function watchFrame(tabId: number, frameId: number, replaced = false): Promise<void> {
  await tasksLoaded;
  const held = holderOf(tabId);
  if (!held || held.tab.claimed) return;
  try {
    const frame = await pageFrame(tabId, frameId, held.task.name);
    if (watched.has(frame)) {
      if (replaced) frame.closed.addEventListener("abort", () => void watchFrame(tabId, frameId));
      return;
    }
    watched.add(frame);
    await frame.call("await_typing", {});
    mark(held.tab, "typed_in");
  } catch (thrown) {
    // No script may run there, so a tab in front has to count as used.
    if (frameId !== TOP_FRAME || !hasCode(thrown, "off", "site_not_allowed")) return;
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    if (tab?.active) mark(held.tab, "used");
  }
}

/** Watches every frame of a tab, if it is one of a task's own. */
export async function watchTab(tabId: number): Promise<void> {
  await tasksLoaded;
  if (!holderOf(tabId)) return;
  const frames = await chrome.webNavigation.getAllFrames({ tabId });
  for (const { frameId } of frames ?? []) void watchFrame(tabId, frameId);
}

onTabEvent((event) => {
  // This also has the content script ready by the time the page has loaded.
  if (event.kind === "committed") void watchFrame(event.tabId, TOP_FRAME, true);
  if (event.kind === "parsed") void watchFrame(event.tabId, TOP_FRAME);
  if (event.kind === "frame_navigated") void watchFrame(event.tabId, event.frameId);
});
chrome.tabs.onActivated.addListener(({ tabId }) => void watchTab(tabId));
onOff(async () => {
  for (const { id = -1 } of await chrome.tabs.query({ active: true })) void watchTab(id);
});
