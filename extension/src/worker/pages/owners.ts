import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { PageElement } from "../../../../packages/core/src/protocol/observation.ts";
import { siteOf } from "../../../../packages/core/src/text/site.ts";
import { abortable } from "../../../../packages/core/src/time.ts";
import { isAllowed } from "../policy/grants.ts";
import { type PageFrame, pageFrame, siteOfFrame, TOP_FRAME } from "./frames.ts";

/** Limit: how long a frame may take to answer before it is reported as unread, in milliseconds. */
export const FRAME_DEADLINE_MS = 2000;

export type Unread = { site: string; unread: NonNullable<PageElement["unread"]> };

interface Search {
  started: number;
  owner: Promise<number | null>;
}

/** For each parent, the search for each child frame's element. A frame keeps its element through its navigations. */
const searches = new WeakMap<PageFrame, Map<number, Search>>();

async function findOwner(parent: PageFrame, frameId: number, task: string): Promise<number | null> {
  const token = crypto.randomUUID();
  const [child] = await Promise.all([pageFrame(parent.tabId, frameId, task), parent.call("listen_to_frames", null)]);
  await child.call("greet_parent", { token });
  return parent.call("frame_that_sent", { token });
}

function searchFor(parent: PageFrame, frameId: number, task: string): Search {
  const known = searches.get(parent) ?? new Map<number, Search>();
  searches.set(parent, known);
  let search = known.get(frameId);
  if (!search) {
    search = { started: Date.now(), owner: findOwner(parent, frameId, task) };
    known.set(frameId, search);
    search.owner.then(
      (id) => id ?? known.delete(frameId),
      () => known.delete(frameId),
    );
  }
  return search;
}

/** The frame elements round a frame, innermost first, each with the frame that it is in. */
export async function ownersOf(
  frame: PageFrame,
  task: string,
  signal: AbortSignal,
): Promise<{ frame: PageFrame; id: number }[]> {
  if (frame.frameId === TOP_FRAME) return [];
  const parent = await pageFrame(frame.tabId, frame.parentFrameId, task);
  const id = await abortable(searchFor(parent, frame.frameId, task).owner, signal);
  if (id === null) throw new JevtabError("stale_ref", "The element's frame has gone.");
  return [{ frame: parent, id }, ...(await ownersOf(parent, task, signal))];
}

/** The frame that a frame element holds, or why it cannot be read. Nothing runs in a frame that is not allowed. */
export async function childFrameOf(
  parent: PageFrame,
  id: number,
  task: string,
  signal: AbortSignal,
): Promise<{ frame: PageFrame } | Unread> {
  const all = (await chrome.webNavigation.getAllFrames({ tabId: parent.tabId })) ?? [];
  const children = all
    .filter(({ parentDocumentId }) => parentDocumentId === parent.documentId)
    .map(({ frameId, url }) => ({ frameId, site: siteOfFrame(url, parent.site) }));
  const allowed = children.filter(({ site }) => site && isAllowed(site, task));
  const claims = allowed.map(async ({ frameId }) => {
    const { started, owner } = searchFor(parent, frameId, task);
    // A frame that has already hung for that long is not waited for again.
    const deadline = AbortSignal.timeout(Math.max(started + FRAME_DEADLINE_MS - Date.now(), 20));
    if ((await abortable(owner, deadline)) !== id) throw new Error("It is another element's frame.");
    return { frame: await abortable(pageFrame(parent.tabId, frameId, task), AbortSignal.timeout(FRAME_DEADLINE_MS)) };
  });
  const found = await abortable(
    Promise.any(claims).catch(() => undefined),
    signal,
  );
  if (found) return found;

  // Without a script inside it, a frame is known only by the address that its element gives, unless it was redirected.
  const source = siteOf(await parent.call("frame_source", { id }, { signal }));
  const refused = children.flatMap(({ site }) => (site && !isAllowed(site, task) ? site : []));
  const hangs = allowed.some(({ site }) => site === (source ?? parent.site));
  const site =
    source && !isAllowed(source, task)
      ? (refused.find((one) => one === source) ?? refused[0] ?? source)
      : hangs
        ? undefined
        : refused[0];
  return site ? { site, unread: "not_allowed" } : { site: source ?? parent.site, unread: "no_answer" };
}
