import type { Browser } from "../../../packages/core/src/run/browser.ts";
import { MAX_ITEMS } from "../../../packages/core/src/table/limits.ts";
import { performAction } from "../act/perform.ts";
import { type HostContext, withSignal } from "../host/context.ts";

/** The user's browser, as one task sees it. Every call goes through the worker, which holds the grants and approvals. */
export function extensionBrowser(context: HostContext, task: string): Browser {
  const { worker } = context;
  return {
    observe: (look, { tab, signal }) => worker("observe", { ...look, max_items: MAX_ITEMS, task, tab }, { signal }),

    async act(action, { tab, signal, look, flagged }) {
      return performAction({ ...action, task, tab }, withSignal(context, signal), {
        observe: look ? { ...look, max_items: MAX_ITEMS } : false,
        flagged,
      });
    },

    hasText: async (text, { tab, signal }) => (await worker("find_text", { text, task, tab }, { signal })).found,

    open: async (url, { signal }) => (await worker("open", { url, task }, { signal })).tab,

    async close({ tab, signal }) {
      await worker("close", { task, tab }, { signal });
    },
  };
}
