import { hasCode } from "../../../../packages/core/src/protocol/errors.ts";
import type { Place } from "../../../../packages/core/src/protocol/links/place.ts";
import type { Token } from "../../../../packages/core/src/read/marks.ts";
import type { Origin } from "../../../../packages/core/src/read/results.ts";
import type { Capture } from "../../links/page/read.ts";
import { unlessDialog } from "../debugger/session.ts";
import { refOf, resolveRef } from "../observe/refs.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { childFrameOf } from "../pages/owners.ts";
import { notAllowedError } from "../policy/grants.ts";
import { resolveTab } from "../tabs/resolve.ts";

/** Limit: how long a frame may take to be read, in milliseconds, before it is reported as unread. */
const FRAME_TIMEOUT = 5000;
/** Limit: the most frames of one page that are read. */
const MAX_FRAMES = 100;

export interface Wanted extends Pick<Capture, "detail" | "only" | "next"> {
  ref?: string;
  /** The ref's element is marked within the whole page, and not read alone. */
  inPage?: boolean;
}

export interface Captured {
  origin: Origin;
  tokens: Token[];
}

/** Joins the tokens of a document and of the allowed frames in it. */
class Stitcher {
  readonly unread: NonNullable<Origin["unread_frames"]> = [];
  readonly #task: string;
  readonly #wanted: Wanted;
  readonly #target: { frame: PageFrame; id: number } | undefined;
  #frames = 0;

  constructor(task: string, wanted: Wanted, target: { frame: PageFrame; id: number } | undefined) {
    this.#task = task;
    this.#wanted = wanted;
    this.#target = target;
  }

  async read(frame: PageFrame, signal: AbortSignal): Promise<{ url: string; title: string; tokens: Token[] }> {
    const { detail, only, next, inPage } = this.#wanted;
    const id = this.#target?.frame.documentId === frame.documentId ? this.#target.id : undefined;
    const page = await frame.call("capture", { detail, only, next, [inPage ? "chosen" : "root"]: id }, { signal });
    const inner = new Map<Token, Token[]>();
    const numbered = page.tokens.filter((token) => typeof token === "object" && token.id !== undefined);
    await Promise.all(
      numbered.map(async (mark) => {
        if (typeof mark !== "object" || mark.id === undefined) return;
        if (mark.tag === "iframe") inner.set(mark, await this.#readFrame(frame, mark.id, signal));
        else mark.ref = await refOf(frame, mark.id);
      }),
    );
    if (inner.size === 0) return page;
    return {
      ...page,
      tokens: page.tokens.flatMap((token) => (inner.has(token) ? [token, ...(inner.get(token) ?? [])] : token)),
    };
  }

  async #readFrame(parent: PageFrame, id: number, signal: AbortSignal): Promise<Token[]> {
    let unread = { site: parent.site, reason: "too_many" };
    try {
      if (++this.#frames <= MAX_FRAMES) {
        unread.reason = "no_answer";
        const child = await childFrameOf(parent, id, this.#task, signal);
        if ("unread" in child) unread = { site: child.site, reason: child.unread };
        else {
          unread.site = child.frame.site;
          return (await this.read(child.frame, AbortSignal.any([signal, AbortSignal.timeout(FRAME_TIMEOUT)]))).tokens;
        }
      }
    } catch (thrown) {
      signal.throwIfAborted();
      if (hasCode(thrown, "stale_ref") && this.#target) throw thrown;
    }
    if (this.unread.length < MAX_FRAMES) this.unread.push(unread);
    return [];
  }
}

async function captureOnce(tabId: number, task: string, wanted: Wanted, signal: AbortSignal): Promise<Captured> {
  const target = wanted.ref === undefined ? undefined : await resolveRef(tabId, task, wanted.ref);
  if (target?.gatedSite) throw notAllowedError(target.gatedSite);
  const frame = target && !wanted.inPage ? target.frame : await pageFrame(tabId, TOP_FRAME, task);
  const stitcher = new Stitcher(task, wanted, target);
  const { url, title, tokens } = await stitcher.read(frame, signal);
  const unread_frames = stitcher.unread.length > 0 ? stitcher.unread : undefined;
  return { origin: { tab: String(tabId), url, title, unread_frames }, tokens };
}

/** What a person could see in a tab. It never asks for a grant: a frame that is not allowed is reported as unread. */
export async function captureTab(place: Place, wanted: Wanted, signal: AbortSignal): Promise<Captured> {
  const tabId = await resolveTab(place);
  const attempt = (): Promise<Captured> => unlessDialog(tabId, captureOnce(tabId, place.task, wanted, signal));
  return attempt().catch((thrown) => (hasCode(thrown, "page_changed") ? attempt() : Promise.reject(thrown)));
}
