import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import { abortable, sleep } from "../../../../packages/core/src/time.ts";
import type { Portal, Row, Scan, ScanRequest } from "../../links/page/table.ts";
import type { PageFrame } from "../pages/frames.ts";
import { childFrameOf, FRAME_DEADLINE_MS, type Unread } from "../pages/owners.ts";
import { listeningIn } from "./listeners.ts";

/** Limit: how deeply nested a frame may be and still be read. */
export const FRAME_DEPTH = 8;
/** Limit: how long an observation waits for a new frame to load, in milliseconds. */
const LOADING_MS = 1500;
const POLL_MS = 15;
/** Leads from a frame element to its document. */
const INTO_FRAME = " |> ";

/** A row with the frame that it is in. Its geometry is that of the frame whose table it has reached so far. */
export interface FramedRow extends Row {
  home: PageFrame;
  holds?: Unread;
}

export type Gathered = Omit<Scan, "rows"> & { rows: FramedRow[] };

type Part = Pick<Gathered, "rows" | "text" | "omitted">;
const NOTHING: Part = { rows: [], text: "", omitted: 0 };

export interface Gathering {
  task: string;
  request: ScanRequest;
  signal: AbortSignal;
  depth: number;
}

/** Frames that have let a call run past its deadline, and have not answered it since. */
const stalled = new WeakSet<PageFrame>();

export function outward({ x, y, width, height }: Rect, portal: Portal): Rect {
  const { scaleX, scaleY } = portal;
  return { x: portal.x + x * scaleX, y: portal.y + y * scaleY, width: width * scaleX, height: height * scaleY };
}

async function scanFrame(frame: PageFrame, { request, signal }: Gathering): Promise<Scan> {
  const listening = await abortable(listeningIn(frame, request), signal);
  return frame.call("scan", { ...request, listening }, { signal });
}

/** What `work` gives, unless the frame fails or hangs. A whole page takes longer to read than a viewport. */
export async function fromChild<T>(
  frame: PageFrame,
  work: () => Promise<T>,
  signal: AbortSignal,
  patience = 1,
): Promise<T | undefined> {
  if (stalled.has(frame)) return undefined;
  const working = work();
  try {
    return await abortable(working, AbortSignal.any([signal, AbortSignal.timeout(FRAME_DEADLINE_MS * patience)]));
  } catch (thrown) {
    signal.throwIfAborted();
    if (thrown instanceof JevtabError) return undefined;
    stalled.add(frame);
    void working.catch(() => {}).finally(() => stalled.delete(frame));
    return undefined;
  }
}

/** A child frame's rows as its parent's table holds them: moved, and without those that the parent covers. */
async function lifted(
  rows: FramedRow[],
  owner: Row,
  portal: Portal,
  parent: PageFrame,
  signal: AbortSignal,
): Promise<FramedRow[]> {
  const moved = rows.map((row) => ({
    ...row,
    in_view: row.in_view && owner.in_view,
    rect: outward(row.rect, portal),
    points: row.points?.map(({ x, y }) => ({ x: portal.x + x * portal.scaleX, y: portal.y + y * portal.scaleY })),
    selector: owner.selector && row.selector && owner.selector + INTO_FRAME + row.selector,
  }));
  const inView = moved.filter(({ in_view }) => in_view);
  if (inView.length === 0) return moved;
  const reached = await parent.call(
    "reaches_frame",
    { id: owner.id, points: inView.map(({ points = [] }) => points) },
    { signal },
  );
  const covered = new Set(inView.filter((_, place) => !reached[place]));
  return moved.filter((row) => !covered.has(row));
}

/** When each frame element of a document was first met. */
const firstMet = new WeakMap<PageFrame, Map<number, number>>();

/** A child frame's scan. One that is new and still loading is given a moment to arrive. */
async function scanChild(
  parent: PageFrame,
  owner: Row,
  portal: Portal,
  inner: Gathering,
): Promise<{ frame: PageFrame; scan: Scan } | Unread> {
  const { task, request, signal, depth } = inner;
  const met = firstMet.get(parent) ?? new Map<number, number>();
  firstMet.set(parent, met.set(owner.id, met.get(owner.id) ?? Date.now()));
  const patience = request.scope === "page" || request.query || request.shortlist ? 3 : 1;
  for (; ; await sleep(POLL_MS, signal)) {
    const isNew = Date.now() - Number(met.get(owner.id)) < LOADING_MS;
    const child = await childFrameOf(parent, owner.id, task, signal);
    if ("unread" in child) {
      if (isNew && child.unread === "no_answer") continue;
      return child;
    }
    const { frame } = child;
    if (depth > FRAME_DEPTH) return { site: frame.site, unread: "too_deep" };
    const scan = await fromChild(frame, () => scanFrame(frame, inner), signal, patience);
    const arrived = scan && !(portal.hasSource && scan.url === "about:blank" && scan.rows.length === 0 && !scan.text);
    if (arrived && !(isNew && scan.loading)) return { frame, scan };
    if (!isNew) return { site: frame.site, unread: "no_answer" };
  }
}

async function openFrame(parent: PageFrame, owner: Row, portal: Portal, gathering: Gathering): Promise<Part> {
  const { request, signal, depth } = gathering;
  const inner = { ...gathering, depth: depth + 1, request: { ...request, opening: portal.opening } };
  const child = await scanChild(parent, owner, portal, inner);
  if ("unread" in child) {
    const wanted = !request.query && (owner.in_view || request.scope === "page");
    return { ...NOTHING, rows: wanted ? [{ ...owner, home: parent, holds: child }] : [] };
  }
  const { rows, text, omitted, scroll } = await withFrames(child.frame, child.scan, inner);
  // A frame whose content is longer than its box is a region that scrolls.
  const scrolls = !request.query && owner.in_view && scroll.height > scroll.viewport + 1;
  const region: FramedRow[] = scrolls ? [{ ...owner, operations: ["SCROLL"], home: parent }] : [];
  return {
    rows: [...region, ...(await lifted(rows, owner, portal, parent, signal))],
    text: owner.in_view ? text : "",
    omitted,
  };
}

async function withFrames(frame: PageFrame, scan: Scan, gathering: Gathering): Promise<Gathered> {
  const opened = new Map(
    await Promise.all(
      scan.rows.flatMap((row) => {
        const { portal } = row;
        if (!portal) return [];
        // A frame that is taken out of the page meanwhile has nothing to offer.
        const opening = openFrame(frame, row, portal, gathering).catch((thrown) => {
          if (thrown instanceof JevtabError && thrown.code === "stale_ref") return NOTHING;
          throw thrown;
        });
        return opening.then((part) => [row, part] as const);
      }),
    ),
  );
  const parts = [...opened.values()];
  return {
    ...scan,
    rows: scan.rows.flatMap((row) => opened.get(row)?.rows ?? Object.assign(row, { home: frame })),
    text: [scan.text, ...parts.map(({ text }) => text)].filter(Boolean).join("\n"),
    omitted: parts.reduce((sum, { omitted }) => sum + omitted, scan.omitted),
  };
}

/** A frame's table, with those of the frames that it shows in their places. */
export async function gather(frame: PageFrame, gathering: Gathering): Promise<Gathered> {
  return withFrames(frame, await scanFrame(frame, gathering), gathering);
}
