import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { ownersOf } from "../pages/owners.ts";
import { fromPage } from "./acting.ts";
import { persisting } from "./aim.ts";

/** One frame that hangs must not hold up the search of the others. */
const CHILD_FRAME_MS = 2000;

/** The child frames of a tab that the task may read. */
export async function childFrames(tabId: number, task: string, signal: AbortSignal): Promise<PageFrame[]> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  const patience = AbortSignal.any([signal, AbortSignal.timeout(CHILD_FRAME_MS)]);
  const connected = frames
    .filter(({ frameId, documentLifecycle }) => frameId !== TOP_FRAME && documentLifecycle === "active")
    .map(({ frameId }) => fromPage(tabId, pageFrame(tabId, frameId, task), patience).catch(() => []));
  return (await Promise.all(connected)).flat();
}

async function showsText(frame: PageFrame, text: string, task: string, signal: AbortSignal): Promise<boolean> {
  if (!(await frame.call("has_text", { text }, { signal }))) return false;
  const owners = await ownersOf(frame, task, signal);
  return (await Promise.all(owners.map(({ frame, id }) => frame.call("is_shown", { id }, { signal })))).every(Boolean);
}

/** Whether a person could read the text on the page, in any frame that the task may read. */
export function findText(tabId: number, task: string, text: string, signal: AbortSignal): Promise<boolean> {
  const search = async (): Promise<boolean> => {
    const [top, children] = await Promise.all([pageFrame(tabId, TOP_FRAME, task), childFrames(tabId, task, signal)]);
    const inChild = (frame: PageFrame): Promise<boolean> =>
      showsText(frame, text, task, AbortSignal.any([signal, AbortSignal.timeout(CHILD_FRAME_MS)])).catch(() => false);
    return (await Promise.all([top.call("has_text", { text }, { signal }), ...children.map(inChild)])).includes(true);
  };
  return fromPage(tabId, persisting(search), signal);
}
