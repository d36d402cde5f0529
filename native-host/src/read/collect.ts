import { randomUUID } from "node:crypto";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Arguments, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import { type Collected, collect, type ListPage } from "../../../packages/core/src/read/collect.ts";
import { cursorOf, type Position, pageOfItems, parseCursor, START } from "../../../packages/core/src/read/paging.ts";
import { DEFAULT_CHARS } from "../../../packages/core/src/read/request.ts";
import type { Origin } from "../../../packages/core/src/read/results.ts";
import { performAction } from "../act/perform.ts";
import { type HostContext, placeOf, withSignal } from "../host/context.ts";

/** Limit: the longest collection over MCP, in seconds. Clients give a call up after a minute. */
const MCP_SECONDS = 45;
const DEFAULTS = { max_pages: 100, max_records: 10_000, timeout_s: 300 };
/** Limit: how many collections are kept for their cursors. */
const KEPT = 3;
/** Limit: how long a collection is kept for its cursor, in seconds. */
const KEPT_SECONDS = 600;
const PROGRESS_EVERY = 500;

interface Held {
  task: string;
  origin: Origin;
  collected: Collected;
}

/** Collecting moves the page on, so the rest of a long result cannot be read from it again. */
const held = new Map<string, Held>();

function hold(stamp: string, collection: Held): void {
  held.set(stamp, collection);
  for (const old of [...held.keys()].slice(0, -KEPT)) held.delete(old);
  setTimeout(() => held.delete(stamp), KEPT_SECONDS * 1000).unref();
}

function resultOf({ origin, collected }: Held, stamp: string, from: Position, room: number): Output<"read"> {
  const { records: all, page_total, ...how } = collected;
  const { items: records, next, cut = false } = pageOfItems(all, (record) => record, from, room);
  return {
    status: how.error ? "partial" : "ok",
    ...origin,
    format: "records",
    records,
    total: all.length,
    unit: "records",
    truncated: cut || next !== undefined || (how.stopped !== "end" && how.stopped !== "nothing_new"),
    cursor: next && cursorOf(next, stamp),
    page_total,
    collected: how,
    note: all.length === 0 ? "The page has no repeated cards or rows that a person could see." : undefined,
  };
}

async function gather(input: Arguments<"read">, context: HostContext): Promise<Held> {
  const { max_pages = DEFAULTS.max_pages, max_records = DEFAULTS.max_records, timeout_s = DEFAULTS.timeout_s } = input;
  const deadline = AbortSignal.timeout(
    Math.ceil(Math.min(timeout_s, context.via === "mcp" ? MCP_SECONDS : timeout_s) * 1000),
  );
  const timed = withSignal(context, AbortSignal.any([context.signal, deadline]));
  const place = placeOf(input, context);
  let origin: Origin = { tab: "", url: "", title: "" };
  const page: ListPage = {
    async look(shape) {
      const looked = await timed.worker("read_list", {
        ...place,
        shape,
        ref: shape ? undefined : input.ref,
        next: input.next,
      });
      ({ origin } = looked);
      // The task's current tab may change meanwhile.
      place.tab = origin.tab;
      return looked.view;
    },
    click: (ref) => performAction({ action: "click", ref, ...place }, timed, { observe: false }),
    scroll: (ref, pixels) =>
      performAction(
        { action: "scroll", ref, direction: pixels < 0 ? "up" : "down", amount: Math.ceil(Math.abs(pixels)), ...place },
        timed,
        { observe: false },
      ),
  };
  let reported = Number.NEGATIVE_INFINITY;
  const collected = await collect(page, { max_pages, max_records, deadline }, (records, pages) => {
    if (performance.now() - reported < PROGRESS_EVERY) return;
    reported = performance.now();
    context.progress({ message: `${records} records, page ${pages}`, records, pages });
  });
  context.signal.throwIfAborted();
  return { task: place.task, origin, collected };
}

export async function collectList(input: Arguments<"read">, context: HostContext): Promise<Output<"read">> {
  const { cursor, max_chars = DEFAULT_CHARS } = input;
  if (cursor !== undefined) {
    const { stamp, ...from } = parseCursor(cursor);
    const collection = held.get(stamp);
    if (collection?.task === placeOf(input, context).task) return resultOf(collection, stamp, from, max_chars);
    throw new JevtabError("stale_cursor", "That collection is no longer kept.", {
      fix: "Open the list's first page, and collect again without the cursor.",
    });
  }
  const collection = await gather(input, context);
  const stamp = randomUUID().slice(0, 13);
  const result = resultOf(collection, stamp, START, input.out === undefined ? max_chars : Number.POSITIVE_INFINITY);
  if (result.cursor) hold(stamp, collection);
  return result;
}
