import pLimit from "p-limit";
import type { Ask } from "../../../packages/core/src/judge/asks.ts";
import { inquiriesOf } from "../../../packages/core/src/judge/inquiries.ts";
import { Judge } from "../../../packages/core/src/judge/judge.ts";
import { hasCode, JevtabError, toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Place } from "../../../packages/core/src/protocol/links/place.ts";
import type { TabRow } from "../../../packages/core/src/protocol/links/worker/tabs.ts";
import type { Arguments, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import { stopwatch } from "../../../packages/core/src/time.ts";
import { type HostContext, placeOf } from "../host/context.ts";
import { hostModel } from "../jev/host-model.ts";
import { record } from "../timeline/timeline.ts";
import { answerCache } from "./answer-cache.ts";

type Page = Output<"ask">["pages"][number];

const TABS_AT_ONCE = 6;

function unread({ tab, url = "", title = "" }: TabRow, asks: Ask[], thrown: unknown): Page {
  if (hasCode(thrown, "off", "stopped", "cancelled", "link_lost")) throw thrown;
  const { error } = toJevtabError(thrown).toJSON();
  const answers = inquiriesOf(asks).map(({ about }) => ({ ...about, verdict: "unjudged", reason: error.message }));
  return { tab, url, title, answers, error };
}

async function tabsOf(task: string, context: HostContext): Promise<TabRow[]> {
  const tabs = (await context.worker("tabs", { task })).filter((row) => row.task === task);
  if (tabs.length === 0) throw new JevtabError("no_tab", `The task "${task}" has no tabs.`);
  return tabs;
}

export async function askPages(input: Arguments<"ask">, context: HostContext): Promise<Output<"ask">> {
  const { asks, ref, all_tabs, max_calls } = input;
  const elapsed = stopwatch();
  const { jev, settings } = await hostModel(context);
  const { signal } = context;
  const judge = new Judge({ client: jev, maxCalls: max_calls, signal, cache: answerCache, model: settings.model });
  const judgePage = async (place: Place): Promise<Page> => {
    const { origin, ...text } = await context.worker("read_passages", { ...place, ref, asks });
    const state = { url: origin.url, title: origin.title };
    return { ...origin, ...(await judge.judge({ state, into: "content", ...text }, asks)) };
  };

  const place = placeOf(input, context);
  const pages = all_tabs
    ? await pLimit(TABS_AT_ONCE).map(await tabsOf(place.task, context), (row) =>
        judgePage({ ...place, tab: row.tab }).catch((thrown) => unread(row, asks, thrown)),
      )
    : [await judgePage(place)];

  const { spent, sent, failure } = judge;
  const answers = pages.flatMap((page) => page.answers);
  record({
    method: "ask",
    task: place.task,
    url: pages[0]?.url,
    provider: spent.provider,
    model: spent.model,
    outcome: answers.map(({ verdict }) => verdict).join(", "),
    error: failure && { code: failure.code, message: failure.message },
    timing: { decide_ms: elapsed() },
    tokens: spent.usage.input_tokens,
    sent,
  });
  if (failure && answers.every(({ verdict }) => verdict === "unjudged")) throw failure.with({ pages });
  return { status: "ok", pages, ...spent };
}
