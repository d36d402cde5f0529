import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { type ObserveOptions, observeOptions } from "../../../../packages/core/src/protocol/links/worker/observe.ts";
import type { Observation, PageElement } from "../../../../packages/core/src/protocol/observation.ts";
import {
  DEFAULT_ITEMS,
  DEFAULT_MATCHES,
  MAX_ITEMS,
  SHORTLIST_ITEMS,
  TEXT_LENGTH,
} from "../../../../packages/core/src/table/limits.ts";
import { rounded } from "../../../../packages/core/src/table/rect.ts";
import { redactPatterns } from "../../../../packages/core/src/table/redact.ts";
import { keepFirst } from "../../../../packages/core/src/table/select.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { abortable, sleep } from "../../../../packages/core/src/time.ts";
import type { ScanRequest } from "../../links/page/table.ts";
import { dialogOf, unlessDialog } from "../debugger/session.ts";
import { assertAllowed, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { type FramedRow, gather } from "./gather.ts";
import { refsOf } from "./refs.ts";

/** Limit: how long a page may take to answer an observation, in milliseconds. */
const PAGE_DEADLINE_MS = 30_000;
/** How long to wait before each new try, when the document has gone in the middle of one. */
const RETRY_MS = [0, 20, 50, 100, 200, 400];

function byScore(rows: FramedRow[]): FramedRow[] {
  return rows.toSorted(
    (one, other) => (other.score ?? 0) - (one.score ?? 0) || Number(other.in_view) - Number(one.in_view),
  );
}

/** Each frame has kept to the bounds alone. Together they must do so again. */
function bounded(rows: FramedRow[], { query, scope, fields, max }: ScanRequest): { kept: FramedRow[]; cut: number } {
  if (query) return { kept: byScore(rows).slice(0, max), cut: Math.max(rows.length - max, 0) };
  const surplus = new Set(byScore(rows.filter(({ score }) => score !== undefined)).slice(SHORTLIST_ITEMS));
  const isWanted = (row: FramedRow): boolean =>
    row.in_view || scope === "page" || (row.score === undefined ? fields && row.role !== "link" : !surplus.has(row));
  const wanted = rows.filter(isWanted);
  const kept = keepFirst(wanted, max, ({ in_view }) => in_view);
  return { kept, cut: wanted.length - kept.length };
}

function elementOf(row: FramedRow, index: number, ref: string): PageElement {
  const { id: _id, points: _points, score: _score, portal: _portal, home, holds, rect, ...described } = row;
  const element: PageElement = {
    index: String(index),
    ref,
    ...described,
    rect: rounded(rect),
  };
  if (holds)
    return {
      ...element,
      label: holds.site,
      frame: holds.site,
      unread: holds.unread,
      operations: holds.unread === "not_allowed" ? ["CLICK"] : [],
    };
  if (home.frameId !== TOP_FRAME) element.frame = home.site;
  return element;
}

async function observeDocument(
  tabId: number,
  task: string,
  request: ScanRequest,
  signal: AbortSignal,
): Promise<Observation> {
  const frame = await abortable(pageFrame(tabId, TOP_FRAME, task), signal);
  const { url, title, text, scroll, omitted, rows, loading } = await gather(frame, { task, request, signal, depth: 0 });
  const { kept, cut } = bounded(rows, request);
  const refs = await refsOf(kept.map(({ home, id, holds }) => ({ frame: home, id, gatedSite: holds?.site })));
  return {
    status: "ok",
    tab: String(tabId),
    // The content script has redacted the address, but is not trusted with which site it is.
    url: siteOf(url) === frame.site ? url : frame.site,
    title,
    text: clip(text, TEXT_LENGTH),
    scroll,
    omitted: omitted + cut,
    elements: kept.map((row, place) => elementOf(row, place + 1, String(refs[place]))),
    loading,
  };
}

/** While a dialog is open no script runs in the page, so the dialog is all that there is to see. */
async function observeDialog(tabId: number, task: string): Promise<Observation> {
  const { url = "", title = "" } = await chrome.tabs.get(tabId);
  assertAllowed(siteOf(url) ?? "this page", task);
  const open = dialogOf(tabId);
  const dialog = open && { ...open, message: redactPatterns(open.message) };
  const scroll = { y: 0, height: 0, viewport: 0 };
  return {
    status: "ok",
    tab: String(tabId),
    url,
    title: redactPatterns(title),
    text: "",
    scroll,
    omitted: 0,
    elements: [],
    dialog,
  };
}

/** The element table of a tab. It never asks the user anything. */
export async function observeTab(
  tabId: number,
  task: string,
  options: ObserveOptions,
  signal: AbortSignal,
): Promise<Observation> {
  const { max_items, query: given, ...rest } = observeOptions.parse(options);
  const query = given?.trim() || undefined;
  const request = { ...rest, query, max: Math.min(max_items ?? (query ? DEFAULT_MATCHES : DEFAULT_ITEMS), MAX_ITEMS) };
  const late = new AbortController();
  const timer = setTimeout(() => {
    const fix = "Wait for it, or reload it. If it shows a dialog, ask the user to answer that.";
    late.abort(new JevtabError("timeout", "The page does not answer.", { fix }));
  }, PAGE_DEADLINE_MS);
  const inTime = AbortSignal.any([signal, late.signal]);
  try {
    for (let attempt = 0; ; attempt++) {
      try {
        return await unlessDialog(tabId, observeDocument(tabId, task, request, inTime));
      } catch (thrown) {
        if (hasCode(thrown, "dialog_open")) return await observeDialog(tabId, task);
        const wait = RETRY_MS[attempt];
        if (!hasCode(thrown, "page_changed") || wait === undefined) throw thrown;
        await sleep(wait, inTime);
      }
    }
  } finally {
    clearTimeout(timer);
  }
}
