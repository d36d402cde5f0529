import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { sleep } from "../../../../packages/core/src/time.ts";
import { dialogOf } from "../debugger/session.ts";
import { resolveRef } from "../observe/refs.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { settle } from "./effect.ts";
import { findText } from "./find-text.ts";

const DEFAULT_WAIT_S = 10;
/** No event tells of a change in a child frame or a style sheet, so the condition is also checked this often. */
const RECHECK_MS = 250;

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
