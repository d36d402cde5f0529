import * as z from "zod";
import { keyInfo, panelCalls, timelineNote, trial } from "../../../packages/core/src/protocol/links/host/panel.ts";
import { leftOutReason, observation } from "../../../packages/core/src/protocol/observation.ts";
import {
  type Activation,
  grant,
  type Prompt,
  policyState,
  spending,
} from "../../../packages/core/src/protocol/policy.ts";
import type { Contract } from "../../../packages/core/src/protocol/rpc/contract.ts";

/** The name of the port between the extension's own pages and the worker. */
export const VIEW_PORT = "view";

const viewState = z.object({
  policy: policyState,
  grants: z.array(grant),
  prompts: z.array(z.custom<Prompt>()),
  tasks: z.array(z.object({ name: z.string(), tabs: z.number(), title: z.string().optional() })),
  /** The tab that the user is looking at. */
  tab: z.object({ id: z.number(), url: z.string(), loading: z.boolean(), site: z.string().optional() }).optional(),
  /** The popup closes when the OS's prompt opens, so the worker remembers how that went. */
  keyChange: z.object({ asking: z.boolean(), ended: z.number(), error: z.custom<Activation["error"]>().optional() }),
  shortcut: z.string().optional(),
});
export type ViewState = z.infer<typeof viewState>;

/** What the worker tells a page. */
export const viewPushes = { show: { input: viewState, output: z.unknown() } } satisfies Contract;

const nothing = z.object({});
const done = z.unknown();
const site = z.string().max(2000);
const tab = z.number().int();

/** What a page of the extension may ask of the worker. */
export const viewContract = {
  switch_on: { input: z.object({ site: site.optional() }), output: done },
  switch_off: { input: nothing, output: done },
  check: { input: nothing, output: done },
  change_settings: { input: z.record(z.string(), z.unknown()), output: done },
  grant: { input: z.object({ site, scope: grant.shape.scope.exclude(["task"]) }), output: done },
  revoke: { input: z.object({ site }), output: done },
  answer: {
    input: z.object({ id: z.string(), answer: z.enum(["refuse", "approve", "task", "always", "all"]) }),
    output: done,
  },
  show_prompt: { input: nothing, output: done },
  stop_task: { input: z.object({ name: z.string() }), output: done },
  spending: { input: nothing, output: spending },

  key_info: { input: nothing, output: keyInfo },
  key_set: { input: panelCalls.key_set.input, output: done },
  key_remove: { input: nothing, output: done },

  timeline: panelCalls.timeline,
  timeline_sent: panelCalls.timeline_sent,
  timeline_clear: panelCalls.timeline_clear,
  report: { input: z.object({ with_text: z.boolean() }), output: z.unknown() },
  table: { input: z.object({ tab }), output: observation },
  left_out: {
    input: z.object({ tab }),
    output: z.array(z.object({ role: z.string(), label: z.string(), reason: leftOutReason })),
  },
  /** The mark stays until the call is cancelled, so that a panel that closes leaves none behind. */
  highlight: { input: z.object({ tab, ref: z.string() }), output: done },
  try_goal: { input: trial.extend({ tab: tab.optional() }), output: timelineNote },
} satisfies Contract;
export type ViewContract = typeof viewContract;
