import type { tablePageCalls } from "../../links/page/table.ts";
import type { PageHandlers } from "../context.ts";
import { rectFrom } from "../dom/box.ts";
import { isFrame } from "../dom/frame-box.ts";
import { isApparent, surfacesOf } from "../dom/hit.ts";
import { extentOf, Layout } from "../dom/layout.ts";
import { whileStill } from "../dom/memo.ts";
import { elementOf, idOf } from "../dom/refs.ts";
import { addSecret, watchPasswords } from "../dom/secrets.ts";
import { attr } from "../dom/tree.ts";
import { frameThatSent, greetParent, listenToFrames, portalOf, reachesFrame } from "./frames.ts";
import { leftOut, privateBoxes } from "./inspect.ts";
import { openDesk } from "./listeners.ts";
import { scan } from "./scan.ts";
import { forgetSearch } from "./search.ts";
import { forgetStrays } from "./strays.ts";

/** The indexes watch the page only for as long as the worker holds this frame. */
function indexWhile(connection: AbortSignal): void {
  for (const forget of [forgetStrays, forgetSearch]) connection.addEventListener("abort", forget);
  watchPasswords(connection);
}

export const tableHandlers: PageHandlers<typeof tablePageCalls> = {
  scan(request, { connection }) {
    indexWhile(connection);
    return whileStill(() => scan(request));
  },
  name_document({ name }, { connection }) {
    indexWhile(connection);
    openDesk(name);
    return null;
  },
  left_out({ opening }, { connection }) {
    indexWhile(connection);
    return leftOut(opening);
  },
  private_boxes({ opening }, { connection }) {
    indexWhile(connection);
    return privateBoxes(opening);
  },
  reaches_frame({ id, points }) {
    const frame = elementOf(id);
    return points.map((ofOneRow) => reachesFrame(frame, ofOneRow));
  },
  locate({ id }) {
    const element = elementOf(id);
    const rect = rectFrom(extentOf(surfacesOf(element).find(isApparent) ?? element));
    return { rect, portal: isFrame(element) ? portalOf(element, new Layout()) : undefined };
  },
  add_secret({ text }) {
    addSecret(text);
    return null;
  },
  listen_to_frames(_, { connection }) {
    listenToFrames(connection);
    return null;
  },
  greet_parent({ token }) {
    greetParent(token);
    return null;
  },
  async frame_that_sent({ token }) {
    const frame = await frameThatSent(token);
    return frame ? idOf(frame) : null;
  },
  frame_source({ id }) {
    const frame = elementOf(id);
    return URL.parse(attr(frame, "src") ?? attr(frame, "data") ?? "", document.baseURI)?.href ?? "";
  },
};
