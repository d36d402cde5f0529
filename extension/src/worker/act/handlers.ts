import type { actCalls } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { resolveTab } from "../tabs/resolve.ts";
import { act } from "./act.ts";
import { findText } from "./find-text.ts";
import { screenshot } from "./screenshot.ts";

export const actHandlers: Handlers<typeof actCalls> = {
  act: (order, { signal }) => act(order, signal),
  screenshot: (place, { signal }) => screenshot(place, signal),
  async find_text({ text, ...place }, { signal }) {
    const tabId = await resolveTab(place);
    const { url = "" } = await chrome.tabs.get(tabId);
    return { found: await findText(tabId, place.task, text, signal), url };
  },
};
