import type { ActionName, ActResult } from "../../../../packages/core/src/protocol/action.ts";
import { JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Order } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { Observation } from "../../../../packages/core/src/protocol/observation.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { debuggerOf, dialogOf, unlessDialog } from "../debugger/session.ts";
import { observeTab } from "../observe/observe.ts";
import { requireSite } from "../policy/grants.ts";
import { requireTabSite } from "../tabs/open.ts";
import { assertUsable, type FoundTab, findTab, liveTab } from "../tabs/resolve.ts";
import { hold, holderOf, taskNamed } from "../tabs/tasks.ts";
import { Acting } from "./acting.ts";
import { answerDialog, back, navigate, reload, resize } from "./browsing.ts";
import { select, upload } from "./choosing.ts";
import { drag } from "./drag.ts";
import { followEffect } from "./effect.ts";
import { click, hover, scroll } from "./pointing.ts";
import { Requests } from "./requests.ts";
import { inTurn } from "./turns.ts";
import { wait } from "./waiting.ts";
import { focus, press, selectText, write } from "./writing.ts";

const PERFORMERS: Record<ActionName, (acting: Acting) => Promise<void>> = {
  click,
  double_click: (acting) => click(acting, { clicks: 2 }),
  right_click: (acting) => click(acting, { button: "right" }),
  check: (acting) => click(acting, { need: "check" }),
  uncheck: (acting) => click(acting, { need: "uncheck" }),
  fill: (acting) => write(acting, "fill"),
  type: (acting) => write(acting, "type"),
  paste: (acting) => write(acting, "paste"),
  select_text: selectText,
  dialog: answerDialog,
  ...{ hover, focus, press, select, scroll, drag, upload, navigate, back, reload, resize, wait },
};

/** These take a task's tab away from a page that has crashed, has failed to load or is not allowed. */
const LEAVES_PAGE: ActionName[] = ["navigate", "back", "reload"];
/** What these reveal may be a matter of style sheets alone, which only the table shows. */
const SHOWN_BY_STYLE: ActionName[] = ["hover", "focus"];

async function enter(acting: Acting, tab: chrome.tabs.Tab): Promise<void> {
  const { tabId, task, signal, order } = acting;
  if (!holderOf(tabId) || !LEAVES_PAGE.includes(order.action)) await requireTabSite(tab, task, signal);
  assertUsable(tabId, task);
  if (!holderOf(tabId)) hold(task, { id: tabId, claimed: true }, { current: false });
  acting.session = await debuggerOf(tabId);
  if (order.action === "dialog") return;
  await unlessDialog(tabId, Promise.resolve());
  if (acting.session && !LEAVES_PAGE.includes(order.action)) acting.requests = new Requests(tabId, acting.session);
}

/** Checks the site that the action has led to, and reads its table. */
async function look(acting: Acting, before: Observation | undefined): Promise<void> {
  const { task, signal, order, answer, log } = acting;
  const closed = log.last(Number(answer.tab), "closed");
  const tabId = closed ? (taskNamed(task)?.current ?? acting.tabId) : Number(answer.tab);
  answer.tab = String(tabId);
  const site = siteOf(log.last(tabId, "committed")?.url);
  if (site) await requireSite(site, task, signal);
  try {
    if (order.observe) answer.observation = await observeTab(tabId, task, order.observe, signal);
  } catch (thrown) {
    if (signal.aborted) throw thrown;
    answer.unobserved = closed ? "The page has closed its tab." : toJevtabError(thrown).message;
  }
  if (before && answer.observation && answer.effect === "none" && differs(before, answer.observation))
    answer.effect = "dom";
  answer.dialog = dialogOf(tabId);
  if (answer.dialog) answer.effect = "dialog";
}

function differs(before: Observation, after: Observation): boolean {
  const refs = ({ elements }: Observation): string => elements.map(({ ref }) => ref).join();
  return refs(before) !== refs(after) || before.text.split("\n").length !== after.text.split("\n").length;
}

async function carryOut(order: Order, tab: FoundTab, signal: AbortSignal): Promise<ActResult> {
  const acting = new Acting(order, tab, signal);
  try {
    await enter(acting, tab);
    const { observe, action, task } = order;
    const before =
      observe && SHOWN_BY_STYLE.includes(action) ? await observeTab(tab.id, task, observe, signal) : undefined;
    await PERFORMERS[action](acting);
    await followEffect(acting);
    await look(acting, before);
    return { status: "ok", execution_state: "confirmed", ...acting.answer };
  } catch (thrown) {
    const { state, answer, log } = acting;
    const gone = log.last(tab.id, "closed") && state === "not_started";
    const { code, message, fix, details } = gone
      ? new JevtabError("tab_closed", `Tab ${tab.id} was closed.`)
      : toJevtabError(thrown);
    const happened = state === "confirmed" && { effect: answer.effect, tab: answer.tab };
    // Only this function knows how far the action got, whatever a step of it has said.
    throw new JevtabError(code, message, { fix, details: { ...details, ...happened, execution_state: state } });
  } finally {
    acting.end();
  }
}

export async function act(order: Order, signal: AbortSignal): Promise<ActResult> {
  const find = LEAVES_PAGE.includes(order.action) ? findTab : liveTab;
  const tab = await find(order);
  // The tab may have changed while the action waited for its turn.
  return inTurn(tab.id, signal, async (waited) =>
    carryOut(order, waited ? await find({ ...order, tab: String(tab.id) }) : tab, signal),
  );
}
