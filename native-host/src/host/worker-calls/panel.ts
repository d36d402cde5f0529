import type { panelCalls } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { removeKey } from "../../credentials/key.ts";
import { describeKeyForPopup, setKeyFromPrompt } from "../../key-prompt/key.ts";
import { changesAfter, clearTimeline, sentFor } from "../../timeline/timeline.ts";
import { tryGoal } from "../../timeline/trial.ts";
import type { LinkContext } from "../context.ts";

export const panelHandlers: Handlers<typeof panelCalls, LinkContext> = {
  timeline: ({ after }, { signal }) => changesAfter(after, signal),
  timeline_sent: ({ id }) => sentFor(id),
  timeline_clear: clearTimeline,
  try_goal: tryGoal,
  key_info: describeKeyForPopup,
  key_set: ({ language }) => setKeyFromPrompt(language),
  key_remove: removeKey,
};
