import browser from "webextension-polyfill";
import { pendingPrompts, refuseAllPrompts } from "../policy/prompts.ts";
import { onPolicyChange } from "../policy/state.ts";
import { serially } from "./serially.ts";

const PAGE = browser.runtime.getURL("prompt.html");
const SIZE = { width: 440, height: 490 };
const MARGIN = { right: 24, top: 80 };

let windowId: number | undefined;

/** Keeps one window open exactly while prompts wait. The user's closing it refuses them all. */
export function keepPromptWindow(): void {
  const orphansClosed = closeOrphans();
  const sync = serially(async () => {
    await orphansClosed;
    const wanted = pendingPrompts().length > 0;
    if (wanted && windowId === undefined) await open();
    else if (!wanted && windowId !== undefined) await close(windowId);
  });
  onPolicyChange(sync);
  browser.windows.onRemoved.addListener((removed) => {
    if (removed !== windowId) return;
    windowId = undefined;
    void refuseAllPrompts();
  });
}

export async function raisePromptWindow(): Promise<void> {
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
}

async function open(): Promise<void> {
  const create = (position = {}): Promise<browser.Windows.Window> =>
    browser.windows.create({ url: PAGE, type: "popup", focused: true, ...SIZE, ...position });
  try {
    // The browser refuses a position that is mostly off the screen.
    const { id } = await underToolbar()
      .then(create)
      .catch(() => create());
    windowId = id;
    // A browser that was started with `--window-size` gives every new window that size.
    if (id !== undefined) await browser.windows.update(id, SIZE);
  } catch {
    // The window could not open, or was closed before its id was known.
    windowId = undefined;
    await refuseAllPrompts();
  }
}

async function underToolbar(): Promise<{ left: number; top: number }> {
  const { left = 0, top = 0, width = 0 } = await browser.windows.getLastFocused();
  return { left: left + Math.max(0, width - SIZE.width - MARGIN.right), top: top + MARGIN.top };
}

async function close(id: number): Promise<void> {
  windowId = undefined;
  // The user may have been quicker.
  await browser.windows.remove(id).catch(() => {});
}

/** A worker that died took its prompts along, and left their window behind. */
async function closeOrphans(): Promise<void> {
  const orphans = await browser.tabs.query({ url: PAGE });
  await Promise.allSettled(orphans.map(({ id }) => id && browser.tabs.remove(id)));
}
