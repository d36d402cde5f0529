import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Point, Stroke } from "../../links/page/act.ts";
import { dialogOf } from "../debugger/session.ts";
import type { PageFrame } from "../pages/frames.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { settle } from "./effect.ts";
import { commandsOf, sendAll } from "./input.ts";

const TRIES = 3;
/** The news of a dialog takes another way than that of the input which opened it, and may overtake it. */
const OVERTAKEN_MS = 1000;

/** Sends one stroke as trusted input. If the debugger is lost, the content script sends it unless it has arrived. */
export async function strike(acting: Acting, frame: PageFrame, stroke: Stroke, point?: Point): Promise<void> {
  await acting.workingDebugger();
  acting.begin();
  if (acting.session) {
    try {
      return void (await acting.await(sendAll(acting.session, commandsOf(stroke, point))));
    } catch (thrown) {
      if (hasCode(thrown, "dialog_open")) return;
      if (thrown instanceof JevtabError && !acting.session.closed.aborted) throw thrown;
      acting.session = undefined;
      // If the user dismissed the debugger's bar, OFF has come by the time the browser answers again.
      await chrome.tabs.get(acting.tabId).catch(() => {});
      if (acting.log.last(acting.tabId, "closed")) return;
    }
  }
  if ((await acting.ask(frame, "imitate", stroke).catch(unlessAnswered)) !== false) acting.answer.trusted = false;
}

/** Has the content script set what no key can, in the control that was aimed at. */
export async function setByScript(acting: Acting, frame: PageFrame): Promise<PageFrame> {
  acting.begin();
  acting.answer.trusted = false;
  await acting.ask(frame, "run_script", {}).catch(unlessAnswered);
  return frame;
}

/** Whether a frame that can no longer be asked had got the input. A dialog holds back the rest of a click. */
async function wasDelivered(acting: Acting): Promise<boolean> {
  if (!dialogOf(acting.tabId)) return acting.delivery === "whole";
  return Boolean(await acting.log.until(() => acting.delivery, OVERTAKEN_MS, acting.signal));
}

/**
 * Runs `attempt`, which aims and sends input, then waits for the effect. It runs again only if the guard stopped all
 * of the input, because the target had moved. It gives no frame if there was nothing to do.
 */
export async function deliver(
  acting: Acting,
  attempt: (careful: boolean) => Promise<PageFrame | undefined>,
): Promise<void> {
  const before = acting.state;
  for (let tried = 0; tried < TRIES; tried++) {
    const frame = await attempt(tried > 0);
    const { arrival, fault } = frame ? await settle(acting, frame) : { arrival: "seen", fault: undefined };
    if (arrival === "blocked") {
      acting.state = before;
      continue;
    }
    if (arrival === "unseen" && !(await wasDelivered(acting)))
      throw new JevtabError("action_failed", "The input was sent, but the target did not report it.");
    acting.state = "confirmed";
    if (fault) throw new JevtabError("action_failed", fault);
    return;
  }
  throw new JevtabError(
    "target_covered",
    "Something else took the target's place each time that input was on its way.",
  );
}
