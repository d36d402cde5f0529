import { renderJudgment, renderSpent } from "../../../packages/core/src/judge/render.ts";
import type { Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { Collection, Origin, PageRecord, TableResult } from "../../../packages/core/src/read/results.ts";
import { oneLine } from "../../../packages/core/src/text/clip.ts";
import type { Presenters } from "./presenter.ts";

type Result = Output<"read">;

const STOPS: Record<Collection["stopped"], string> = {
  end: "the list ended",
  nothing_new: "a round added nothing",
  max_pages: "max_pages was reached, and there may be more",
  max_records: "max_records was reached, and there may be more",
  max_size: "the size limit was reached, and there may be more",
  time: "time ran out, and there may be more",
  error: "of an error, so this is PARTIAL",
};

const quoted = (value: unknown): string => JSON.stringify(value);

function originLines({ tab, url, title, unread_frames = [] }: Origin): string[] {
  return [
    `Tab ${tab} ${quoted(oneLine(title))} ${oneLine(url)}`,
    ...unread_frames.map(({ site, reason }) => `Not read: a frame of ${site} (${reason}).`),
  ];
}

function summaryLines({ total, unit, cursor, left_out, page_total, collected, note, out }: Result): string[] {
  return [
    `Total: ${total} ${unit}.${cursor ? ` Truncated: for the rest, repeat with cursor ${cursor}` : ""}`,
    left_out && `Left out: ${left_out} characters around the main content; scope page has them.`,
    page_total && `The page says ${quoted(page_total.quote)}.`,
    collected &&
      `Pages: ${collected.pages}. Duplicates dropped: ${collected.duplicates}. Stopped because ${STOPS[collected.stopped]}.`,
    collected?.error && `${collected.error.code}: ${collected.error.message} ${collected.error.fix}`,
    note,
    out && `Written to ${out}`,
  ].flatMap((line) => line || []);
}

function tableLines({ number, caption, headers, rows, total_rows }: TableResult): string[] {
  const title = `Table ${number}${caption ? ` ${quoted(caption)}` : ""}: ${rows.length} of ${total_rows} rows`;
  return [title, ...(headers.length > 0 ? [`Headers: ${quoted(headers)}`] : []), ...rows.map(quoted)];
}

function recordLine({ fields, links }: PageRecord): string {
  return [quoted(fields), ...links.map(({ url }) => oneLine(url))].join(" ");
}

function contentLines({ text, passages = [], tables = [], records = [], links = [] }: Result): string[] {
  return [
    ...(text ? [text] : []),
    ...passages.map(({ heading, text }) => `## ${heading ?? "(no heading)"}\n${text}\n`),
    ...tables.flatMap(tableLines),
    ...records.map(recordLine),
    ...links.map(({ text, url }) => `${quoted(text)} ${oneLine(url)}`),
  ];
}

/** All that Jevtab says comes before all that the page says, so that the page cannot pass for Jevtab. */
function renderRead(result: Result): string {
  const content = contentLines(result);
  const rest = content.length > 0 ? ["--- The page's content follows, to the end. ---", ...content] : [];
  return [...originLines(result), ...summaryLines(result), ...rest].join("\n");
}

function renderAsk({ pages, ...spent }: Output<"ask">): string {
  return [...pages.flatMap((page) => [...originLines(page), renderJudgment(page)]), renderSpent(spent)].join("\n");
}

export const readPresenters: Presenters = {
  read: { terminal: renderRead, mcp: renderRead },
  ask: { terminal: renderAsk, mcp: renderAsk },
};
