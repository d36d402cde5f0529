import * as z from "zod";

// Input fields that several methods share.

export const tabId = z
  .union([z.string().min(1).max(64), z.int().nonnegative()])
  .transform(String)
  .meta({ placeholder: "ID" });

const taskName = z.string().trim().min(1).max(80);

/** Where a page method works: the tab that is named, or else the task's current one. */
export const pageFields = {
  tab: tabId.optional().describe("The tab to use, in place of the task's current tab."),
  task: taskName.optional().describe("The task to work in.").meta({ placeholder: "NAME", mcp: "unlisted" }),
};

export const ref = z.string().min(1).max(64).meta({ placeholder: "REF" });

/** Limit: the longest URL, in characters. */
export const MAX_URL = 8000;

export const goal = z.string().trim().min(1, "must not be blank").max(4000);
