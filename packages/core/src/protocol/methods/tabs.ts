import * as z from "zod";
import { receipt } from "../action.ts";
import { MAX_URL, pageFields, tabId } from "../fields.ts";
import { closedTab, finishedTask, tabPage, tabRow } from "../links/worker/tabs.ts";
import type { Method } from "../method.ts";

/** Limit: how many tabs `finish` can be told to keep. */
const MAX_KEPT = 1000;

const name = "jev_tabs";
const { task } = pageFields;

export const tabMethods = {
  open: {
    summary: "Open a page in a new background tab, which becomes the task's current one.",
    positionals: ["url"],
    mcp: { name, op: "open", effect: "changes", description: "open a url in a background tab;" },
    input: z.strictObject({
      url: z.string().min(1).max(MAX_URL).describe("An http(s) URL."),
      front: z.boolean().optional().describe("Bring the tab to the front.").meta({ mcp: "unlisted" }),
      task,
    }),
    output: tabPage,
  },
  tabs: {
    summary: "List the browser's tabs, or with --task that task's tabs and last receipts.",
    mcp: { name, op: "list", effect: "reads", description: "list tabs;" },
    input: z.strictObject({ task }),
    output: z.object({
      status: z.literal("ok"),
      task: z.string(),
      tabs: z.array(tabRow),
      receipts: z.array(receipt).optional(),
    }),
  },
  claim: {
    summary: "Take an existing tab on an allowed site as the task's current one.",
    mcp: { name, op: "claim", effect: "changes", description: "claim a tab as your current one;" },
    input: z.strictObject({ tab: tabId.describe("The tab to take."), task }),
    output: tabPage,
  },
  show: {
    summary: "Bring a tab to the front.",
    mcp: { name, op: "show", effect: "changes", description: "show it to the user;" },
    input: z.strictObject(pageFields),
    output: tabPage,
  },
  close: {
    summary: "Close one of the task's tabs.",
    mcp: { name, op: "close", effect: "destroys", description: "close it;" },
    input: z.strictObject(pageFields),
    output: closedTab,
  },
  finish: {
    summary: "End the task and close the tabs that it opened.",
    mcp: { name, op: "finish", effect: "destroys", description: "finish closes the tabs you opened, except keep." },
    input: z.strictObject({
      keep: z.array(tabId).max(MAX_KEPT).default([]).describe("A tab to leave open.").meta({ placeholder: "TAB" }),
      task,
    }),
    output: finishedTask,
  },
} satisfies Record<string, Method>;
