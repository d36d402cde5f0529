import { hasCode, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Link } from "../../../../packages/core/src/protocol/policy.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { abortable } from "../../../../packages/core/src/time.ts";
import { pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { isAllowed } from "./grants.ts";

/** A page that is still loading, or shows a dialog, must not hold readiness up. */
const ANSWER_MS = 1500;
const NO_TASK = "";

/** Asks the content script of a front tab to answer, if there is one that Jevtab may read. */
export async function checkPageLink(): Promise<Pick<Link, "status" | "detail">> {
  const tabs = await chrome.tabs.query({ active: true, discarded: false });
  const tab = tabs.find(({ url }) => isAllowed(siteOf(url) ?? "", NO_TASK));
  if (tab?.id === undefined) return { status: "skipped", detail: "No allowed page is in front." };
  try {
    const answered = pageFrame(tab.id, TOP_FRAME, NO_TASK).then((frame) => frame.call("alive", {}));
    await abortable(answered, AbortSignal.timeout(ANSWER_MS));
    return { status: "passed", detail: `${siteOf(tab.url)} answers.` };
  } catch (thrown) {
    if (hasCode(toJevtabError(thrown), "bad_message")) throw thrown;
    return { status: "skipped", detail: "The page in front cannot be read now." };
  }
}
