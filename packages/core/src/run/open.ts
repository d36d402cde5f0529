import { JevtabError } from "../protocol/errors.ts";
import type { Lane } from "./lane.ts";

/** Opens a tab, and moves the lane to it. */
export async function openTab(lane: Lane, url: string): Promise<string> {
  const { browser, course } = lane;
  const { actionSignal: signal } = course.leg;
  const open = browser.open?.bind(browser);
  if (!open)
    throw new JevtabError("bad_input", "This browser cannot open a tab.", { fix: "Give it an `open` method." });
  lane.call.signal.throwIfAborted();
  const tab = await lane.timed("act_ms", () => open(url, { signal }), signal);
  [lane.tab, lane.seen, lane.fresh] = [tab, undefined, false];
  return tab;
}
