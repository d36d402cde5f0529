import { abortable } from "../../../../packages/core/src/time.ts";
import type { Settled } from "../../links/page/act.ts";
import { dialogOf } from "../debugger/session.ts";
import { prepareCensus } from "../observe/listeners.ts";
import { type PageFrame, TOP_FRAME } from "../pages/frames.ts";
import type { Kind } from "../tabs/events.ts";
import { untilLoaded } from "../tabs/loading.ts";
import { type Acting, unlessAnswered } from "./acting.ts";

/** Limit: how long an action waits for the requests that it made the page send, in milliseconds. */
const REQUESTS_MS = 2000;
/** How long the browser may take to report what the page has announced. */
const ANNOUNCED_MS = 2000;
const LEAVING: Kind[] = ["navigating", "committed", "opened", "download", "closed"];

/** The answer of a frame that a dialog has stopped, or whose document has gone. */
const CUT_SHORT: Settled = { arrival: "unseen", changed: true, leaving: false };

async function askToSettle(acting: Acting, frame: PageFrame, patient: boolean): Promise<Settled> {
  return (await acting.ask(frame, "settle", { patient }).catch(unlessAnswered)) ?? CUT_SHORT;
}

/** Waits for the page's answer to input: in the frame that got it, in those around it, and from the network. */
export async function settle(acting: Acting, frame: PageFrame): Promise<Settled> {
  const { tabId, log, signal, requests, answer } = acting;
  const overtaken = (): unknown => dialogOf(tabId) ?? log.last(tabId, ...LEAVING);
  const first = await askToSettle(acting, frame, true);

  let own = first;
  if (first.leaving || (first === CUT_SHORT && frame.frameId === TOP_FRAME)) {
    const arrived = frame.frameId === TOP_FRAME ? "url_changed" : "frame_navigated";
    await log.until(() => overtaken() ?? log.last(tabId, arrived), ANNOUNCED_MS, signal);
  } else if (log.last(tabId, "opening")) {
    await log.until(overtaken, ANNOUNCED_MS, signal);
  } else if (requests?.made && !overtaken()) {
    await log.until(() => overtaken() ?? !requests.pending, REQUESTS_MS, signal);
    if (!overtaken()) own = await askToSettle(acting, frame, true);
  }
  const around = overtaken() ? [] : [...acting.armed].filter((other) => other !== frame);
  const outer = await Promise.all(around.map((other) => askToSettle(acting, other, false)));
  if ([first, own, ...outer].some(({ changed }) => changed) || log.last(tabId, "frame_navigated"))
    answer.effect = "dom";
  answer.value = own.value ?? first.value ?? answer.value;
  const missed = first.arrival === "unseen" && outer.some(({ arrival }) => arrival === "blocked");
  return { ...own, arrival: missed ? "blocked" : first.arrival };
}

async function followNewTab(acting: Acting, child: number, url: string): Promise<void> {
  const { log, signal, answer } = acting;
  answer.effect = "new_tab";
  // A page may open a blank tab, and give it its address a moment later.
  const addressed = (): boolean => /^http/.test(log.last(child, "navigating", "committed")?.url ?? url);
  answer.tab = String(child);
  if (await log.until(addressed, ANNOUNCED_MS, signal)) await untilLoaded(child, log, signal);
  if (log.last(child, "closed", "download")) answer.tab = String(acting.tabId);
}

/** Readies each document that comes for the action's look, until the action ends. The one at hand may be the last's. */
async function prepareLook(acting: Acting): Promise<void> {
  const { tabId, log, signal, session, order } = acting;
  if (!session || !order.observe || !(await log.until(() => log.last(tabId, "committed"), ANNOUNCED_MS, signal)))
    return;
  for (;;) {
    const frame = await acting.top();
    prepareCensus(frame, session);
    await abortable(new Promise((gone) => frame.closed.addEventListener("abort", gone, { signal })), signal);
  }
}

/** Waits for the page that an action has led to, and names the effect. */
export async function followEffect(acting: Acting): Promise<void> {
  const { tabId, log, signal, answer } = acting;
  const opened = log.last(tabId, "opened");
  if (log.last(tabId, "navigating", "committed")) {
    // The new page's requests are no concern of the action's, and reporting them would slow its load.
    acting.requests?.close();
    // The look itself tells of a page that cannot be read.
    prepareLook(acting).catch(() => {});
    await untilLoaded(tabId, log, signal);
  }
  const moved = log.last(tabId, "url_changed");
  if (log.last(tabId, "committed", "closed") || (moved && moved.url !== acting.startUrl)) answer.effect = "navigation";
  if (opened) await followNewTab(acting, opened.child, opened.url);
  const download = log.last(tabId, "download") ?? (opened && log.last(opened.child, "download"));
  if (download) Object.assign(answer, { effect: "download", download: { name: download.name } });
}
