import * as z from "zod";
import { judgment, spent } from "../../judge/answers.ts";
import { asks, maxCalls } from "../../judge/asks.ts";
import { isProse, readRequest } from "../../read/request.ts";
import { collection, extract, format, origin } from "../../read/results.ts";
import { failure } from "../failure.ts";
import { pageFields, ref } from "../fields.ts";
import type { Method } from "../method.ts";

/** Limit: the most records in one collection. */
const MAX_RECORDS = 50_000;
/** Limit: the most pages in one collection. */
const MAX_PAGES = 5000;
/** Limit: the longest collection, in seconds. */
const MAX_SECONDS = 3600;

const COLLECTING = ["next", "max_pages", "max_records", "timeout_s"] as const;

const readInput = z
  .strictObject({
    ...readRequest.shape,
    format: format.optional().describe("What to read the page as: text, or records when collecting."),
    collect: z.boolean().optional().describe("Gather records across next pages, `load more` and scrolling."),
    next: z.string().trim().min(1).max(200).optional().describe("The words of the control that leads to more records."),
    max_pages: z.int().min(1).max(MAX_PAGES).optional().describe("The most pages to collect. Default: 100."),
    max_records: z.int().min(1).max(MAX_RECORDS).optional().describe("The most records to collect. Default: 10000."),
    timeout_s: z
      .number()
      .positive()
      .max(MAX_SECONDS)
      .optional()
      .describe("How long to collect. Default: 45 over MCP, else 300."),
    out: z
      .string()
      .min(1)
      .optional()
      .describe("Write it all to a file: CSV if its name ends in .csv, else JSON, or for prose the text.")
      .meta({ placeholder: "FILE", mcp: "absent" }),
    force: z.boolean().optional().describe("Let --out replace a file.").meta({ mcp: "absent" }),
    ...pageFields,
  })
  .superRefine((input, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const { collect, format, query, out } = input;
    if (collect && format && format !== "records") refuse("format", "collect gives records, of a table's rows too");
    if (collect && query) refuse("query", "cannot be used with collect");
    for (const field of COLLECTING) if (!collect && input[field] !== undefined) refuse(field, "needs collect");
    if (!collect && isProse(format) && /\.csv$/i.test(out ?? ""))
      refuse("out", "CSV needs the format table, records or links");
  });

export const readMethods = {
  read: {
    summary: "Read a page as text, Markdown, tables, records or links, or collect a long list.",
    mcp: {
      name: "jev_read",
      effect: "changes",
      description:
        "Read the page or a ref, bounded; pass cursor for the rest. query: only the best passages or rows. " +
        "collect: click or scroll through a whole list (next: its button's text, if unusual).",
    },
    input: readInput,
    output: z.object({
      /** `partial`: collecting failed on the way, and this is what it had gathered. */
      status: z.enum(["ok", "partial"]),
      ...origin.shape,
      ...extract.shape,
      collected: collection.optional(),
      /** The file that `out` wrote. The content is then left out here. */
      out: z.string().optional(),
    }),
  },
  ask: {
    summary: "Have Jev answer typed questions about a page, or about each of a task's tabs.",
    mcp: {
      name: "jev_ask_page",
      effect: "reads",
      description:
        "Have Jev judge the page, or each tab, so you need not read it. An ask is one of " +
        "{intent:verify,claims:{id:text}} {intent:classify,labels:[],question?} " +
        "{intent:rate,question,levels:[low..high]} {intent:locate,goal}. Jev cannot count or compare dates.",
    },
    input: z
      .strictObject({
        asks: asks.describe("What to ask: one JSON object for each flag, or a JSON list."),
        all_tabs: z.boolean().optional().describe("Ask about each of the task's tabs."),
        ref: ref.optional().describe("Ask about this element alone."),
        max_calls: maxCalls.default(20).describe("The most requests to Jev."),
        ...pageFields,
      })
      .refine(({ all_tabs, tab, ref }) => !all_tabs || (tab ?? ref) === undefined, "all_tabs takes no tab or ref"),
    output: z.object({
      status: z.literal("ok"),
      /** A tab that could not be read has an `error`, and its answers are unjudged. */
      pages: z.array(z.object({ ...origin.shape, ...judgment.shape, error: failure.optional() })),
      ...spent.shape,
    }),
  },
} satisfies Record<string, Method>;
