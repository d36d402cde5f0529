import type { panelCalls } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { changesAfter, clearTimeline, sentFor } from "../../timeline/timeline.ts";
import type { LinkContext } from "../context.ts";

export const panelHandlers: Partial<Handlers<typeof panelCalls, LinkContext>> = {
  timeline: ({ after }, { signal }) => changesAfter(after, signal),
  timeline_sent: ({ id }) => sentFor(id),
  timeline_clear: clearTimeline,
};
