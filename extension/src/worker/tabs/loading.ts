import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { dialogOf } from "../debugger/session.ts";
import type { EventLog } from "./events.ts";

/** Limit: how long a page may take to answer and be parsed, in milliseconds. */
const PARSE_MS = 30_000;
/** A slow image or advertisement must not hold up a page that can be used. */
const SUBRESOURCES_MS = 1000;
/** The browser gives this for a download, an empty reply, and a navigation that another one replaces. */
const ABORTED = "net::ERR_ABORTED";
const REPLACEMENT_MS = 250;

/**
 * Waits for the navigation that `log` has seen or will see, and for those that it leads to. It answers early when a
 * dialog, a download or the tab's end stops the page from loading.
 */
export async function untilLoaded(tabId: number, log: EventLog, signal: AbortSignal): Promise<void> {
  const interrupted = (): unknown => dialogOf(tabId) ?? log.last(tabId, "download", "closed", "crashed");
  const stage = () => log.last(tabId, "navigating", "committed", "parsed", "loaded", "load_failed");
  const patience = { navigating: PARSE_MS, committed: PARSE_MS, parsed: SUBRESOURCES_MS, load_failed: REPLACEMENT_MS };
  for (const deadline = Date.now() + PARSE_MS; !interrupted(); ) {
    const now = stage();
    if (now?.kind === "loaded") return;
    const failure = log.last(tabId, "navigating", "load_failed");
    if (failure?.kind === "load_failed" && failure.cause !== ABORTED) {
      throw new JevtabError(
        "navigation_failed",
        `${siteOf(failure.url) ?? "The page"} did not load: ${failure.cause}.`,
      );
    }
    const wait = Math.min(patience[now?.kind ?? "navigating"], deadline - Date.now());
    if (wait > 0 && (await log.until(() => stage() !== now || interrupted(), wait, signal))) continue;
    if (now && now.kind !== "navigating") return;
    throw new JevtabError("timeout", `The page did not answer within ${PARSE_MS / 1000} s.`);
  }
}
