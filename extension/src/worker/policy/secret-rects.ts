import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import { callHost } from "../host-link.ts";
import type { PageFrame } from "../pages/frames.ts";

/** The boxes, in a frame's own viewport, that show a stored secret. */
export async function secretRects(frame: PageFrame, signal: AbortSignal): Promise<Rect[]> {
  if (!(await callHost("has_secrets", {}, { signal }))) return [];
  const shown = await frame.call("shown_text", {}, { signal });
  const touched = await callHost("find_secrets", { pieces: shown.map(({ text }) => text) }, { signal });
  return shown.filter((_, index) => touched[index]).map(({ rect }) => rect);
}
