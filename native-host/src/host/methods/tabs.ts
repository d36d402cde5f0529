import type { tabMethods } from "../../../../packages/core/src/protocol/methods/tabs.ts";
import { lastReceipts } from "../../receipts/store.ts";
import { type HostHandlers, placeOf } from "../context.ts";

export const tabHandlers: HostHandlers<typeof tabMethods> = {
  open: (input, context) => context.worker("open", { ...input, ...placeOf(input, context) }),
  claim: (input, context) => context.worker("claim", { ...placeOf(input, context), tab: input.tab }),
  show: (input, context) => context.worker("show", placeOf(input, context)),
  close: (input, context) => context.worker("close", placeOf(input, context)),
  finish: (input, context) => context.worker("finish", { ...input, ...placeOf(input, context) }),
  async tabs(input, context) {
    const { task } = placeOf(input, context);
    const tabs = await context.worker("tabs", { task });
    if (!input.task) return { status: "ok", task, tabs };
    return { status: "ok", task, tabs: tabs.filter((row) => row.task === task), receipts: await lastReceipts(task) };
  },
};
