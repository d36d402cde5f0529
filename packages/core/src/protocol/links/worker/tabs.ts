import * as z from "zod";
import { dialog } from "../../observation.ts";
import type { Contract } from "../../rpc/contract.ts";
import { place } from "../place.ts";

const ok = z.literal("ok");
const task = z.string();

export const tabPage = z.object({
  status: ok,
  tab: z.string(),
  url: z.string(),
  title: z.string(),
  dialog: dialog.optional(),
});
export type TabPage = z.infer<typeof tabPage>;

/** A tab on a site that is not allowed has its `host`, and no `url` or `title`. */
export const tabRow = z.object({
  tab: z.string(),
  allowed: z.boolean(),
  host: z.string(),
  url: z.string().optional(),
  title: z.string().optional(),
  task: task.optional(),
  current: z.boolean().optional(),
  claimed: z.boolean().optional(),
  front: z.boolean().optional(),
  asleep: z.boolean().optional(),
});
export type TabRow = z.infer<typeof tabRow>;

export const closedTab = z.object({ status: ok, closed: z.array(z.string()) });

export const finishedTask = closedTab.extend({
  task,
  left_open: z.array(
    z.object({ tab: z.string(), reason: z.enum(["kept", "claimed", "typed_in", "used", "moved", "unsaved"]) }),
  ),
});
export type FinishedTask = z.infer<typeof finishedTask>;

export const tabCalls = {
  open: { input: z.object({ task, url: z.string(), front: z.boolean().optional() }), output: tabPage },
  tabs: { input: z.object({ task }), output: z.array(tabRow) },
  claim: { input: z.object({ task, tab: z.string() }), output: tabPage },
  show: { input: place, output: tabPage },
  close: { input: place, output: closedTab },
  finish: { input: z.object({ task, keep: z.array(z.string()) }), output: finishedTask },
} satisfies Contract;
