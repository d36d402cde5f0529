import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { siteOf, siteToLoad } from "../../../../packages/core/src/text/site.ts";
import { dialogOf } from "../debugger/session.ts";
import { passDialogGate } from "../policy/gate.ts";
import { requireSite } from "../policy/grants.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { settle } from "./effect.ts";

// The actions that go to the browser, not to an element.

const START_MS = 5000;

/** Starts a navigation, and waits until the browser has begun it or the page asks whether to leave. */
async function go(acting: Acting, start: () => Promise<unknown>): Promise<void> {
  const { tabId, log, signal } = acting;
  acting.begin();
  const begun = (): unknown => log.last(tabId, "navigating", "committed", "url_changed", "dialog");
  const started = log.until(begun, START_MS, signal);
  // A command may not be answered until the page's dialog is.
  if (!(await Promise.race([started, start().then(() => started)]))) {
    throw new JevtabError("navigation_failed", "The browser did not begin to navigate.");
  }
  acting.state = "confirmed";
}

export async function navigate(acting: Acting): Promise<void> {
  const { url = "" } = acting.order;
  await requireSite(siteToLoad(url), acting.task, acting.signal);
  const { href } = new URL(url);
  // The extension API would also move the keyboard focus, if the tab is in front.
  await go(
    acting,
    () => acting.session?.send("Page.navigate", { url: href }) ?? chrome.tabs.update(acting.tabId, { url: href }),
  );
}

export function reload(acting: Acting): Promise<void> {
  return go(acting, () => chrome.tabs.reload(acting.tabId));
}

export async function back(acting: Acting): Promise<void> {
  const { session, tabId, task, signal } = acting;
  if (!session) return go(acting, () => chrome.tabs.goBack(tabId));
  // The extension API skips entries that were left without a person's gesture.
  const { currentIndex, entries } = await acting.await(
    session.send<{ currentIndex: number; entries: { id: number; url: string }[] }>("Page.getNavigationHistory"),
  );
  const entry = entries[currentIndex - 1];
  const site = siteOf(entry?.url);
  if (!entry || !site) {
    throw new JevtabError("navigation_failed", "There is no earlier page in this tab.", { fix: "Use navigate." });
  }
  await requireSite(site, task, signal);
  await go(acting, () => session.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
}

/** Resizes the page's viewport alone. The user's window stays as it is. */
export async function resize(acting: Acting): Promise<void> {
  const { width, height } = acting.order;
  const session = await acting.debugger("Resizing");
  const frame = await acting.top();
  acting.begin();
  await acting.await(
    session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 0, mobile: false }),
  );
  session.resized = true;
  acting.state = "confirmed";
  await settle(acting, frame);
  acting.answer.effect = "dom";
}

export async function answerDialog(acting: Acting): Promise<void> {
  const { tabId, task, signal, order, log } = acting;
  const session = await acting.debugger("Answering a dialog");
  const current = () => {
    const dialog = dialogOf(tabId);
    return dialog && { ...dialog, site: siteOf(session.dialogUrl) ?? siteOf(acting.startUrl) ?? "" };
  };
  const dialog = current();
  if (!dialog) throw new JevtabError("target_unusable", "No dialog is open.", { fix: "Observe the page." });
  if (!order.dismiss) {
    await requireSite(dialog.site, task, signal);
    const intent = { task, tabId, flagged: order.flagged, call: [order.action, order.text] };
    if ((await passDialogGate(intent, current, signal)).approved) acting.answer.approval = true;
  }
  acting.begin();
  await session.send("Page.handleJavaScriptDialog", {
    accept: !order.dismiss,
    promptText: order.text ?? dialog.default_text,
  });
  acting.state = "confirmed";
  if (dialog.type === "beforeunload" && !order.dismiss) {
    await log.until(() => log.last(tabId, "navigating", "committed", "closed"), START_MS, signal);
    return;
  }
  const frame = await acting.top().catch(unlessAnswered);
  if (frame) await settle(acting, frame);
}
