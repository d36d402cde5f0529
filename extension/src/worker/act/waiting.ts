import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { sleep } from "../../../../packages/core/src/time.ts";
import { dialogOf } from "../debugger/session.ts";
import { resolveRef } from "../observe/refs.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { ownersOf } from "../pages/owners.ts";
import { type Acting, fromPage } from "./acting.ts";
import { persisting } from "./aim.ts";
import { unlessAnswered } from "./deliver.ts";
import { settle } from "./effect.ts";

const DEFAULT_WAIT_S = 10;
/** No event tells of a change in a child frame or a style sheet, so the condition is also checked this often. */
const RECHECK_MS = 250;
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

async function holds(acting: Acting): Promise<boolean> {
  const { tabId, task, signal } = acting;
  const { text, url, ref = "" } = acting.order;
  if (text !== undefined) return findText(tabId, task, text, signal);
  if (url !== undefined) {
    // This refuses a site that is not allowed, whose address must not be guessed at.
    await acting.top();
    return Boolean((await chrome.tabs.get(tabId)).url?.includes(url));
  }
  try {
    const { frame, id } = await resolveRef(tabId, task, ref);
    return await acting.ask(frame, "is_shown", { id });
  } catch (thrown) {
    if (hasCode(thrown, "stale_ref")) return false;
    throw thrown;
  }
}

/** Waits for text, a URL or an element; without any, for the page to change. */
export async function wait(acting: Acting): Promise<void> {
  const { tabId, log, answer, signal } = acting;
  const { text, url, ref, gone = false, timeout_s = DEFAULT_WAIT_S } = acting.order;
  if (text?.trim() === "") throw new JevtabError("bad_input", "The text to wait for is blank.");
  const forChange = (text ?? url ?? ref) === undefined;
  const changed = (): boolean =>
    answer.effect === "dom" || Boolean(log.last(tabId, "committed", "url_changed", "frame_navigated"));
  for (const deadline = Date.now() + timeout_s * 1000; !dialogOf(tabId); ) {
    if (log.last(tabId, "closed")) throw new JevtabError("tab_closed", `Tab ${tabId} was closed.`);
    if (forChange ? changed() : (await holds(acting).catch(unlessAnswered)) === !gone) break;
    const ms = Math.min(RECHECK_MS, deadline - Date.now());
    if (ms <= 0 && forChange) break;
    if (ms <= 0)
      throw new JevtabError("timeout", `What was awaited did not ${gone ? "go" : "come"} within ${timeout_s} s.`);
    const real = await acting
      .top()
      .then((frame) => acting.ask(frame, "next_change", { ms, real: forChange }))
      .catch(unlessAnswered);
    if (real) answer.effect = "dom";
    if (real === undefined) await sleep(10, signal);
  }
  acting.state = "confirmed";
  const frame = forChange && answer.effect === "dom" ? await acting.top().catch(unlessAnswered) : undefined;
  if (frame) await settle(acting, frame);
}
