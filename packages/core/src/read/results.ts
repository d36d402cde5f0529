import * as z from "zod";
import { failure } from "../protocol/failure.ts";

export const format = z.enum(["text", "markdown", "table", "records", "links"]);
export type Format = z.infer<typeof format>;

export const link = z.object({ text: z.string(), url: z.string() });
export type Link = z.infer<typeof link>;

const pageRecord = z.object({ fields: z.record(z.string(), z.string()), links: z.array(link) });
export type PageRecord = z.infer<typeof pageRecord>;

export const passage = z.object({ id: z.string(), heading: z.string().optional(), text: z.string() });

const table = z.object({
  /** Its place among the page's tables, from 1. */
  number: z.number(),
  caption: z.string().optional(),
  headers: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  /** The rows that the table has on the page. */
  total_rows: z.number(),
});
export type TableResult = z.infer<typeof table>;

/** What a page says of the length of its list, in its own words. */
const pageTotal = z.object({ count: z.number(), quote: z.string() });
export type PageTotal = z.infer<typeof pageTotal>;

/** What was read. Of the five kinds of content, it has the one that its format and query call for. */
export const extract = z.object({
  format,
  text: z.string().optional(),
  passages: z.array(passage).optional(),
  tables: z.array(table).optional(),
  records: z.array(pageRecord).optional(),
  links: z.array(link).optional(),
  /** How much there is in all, counted in `unit`. */
  total: z.number(),
  unit: z.enum(["characters", "passages", "rows", "records", "links"]),
  truncated: z.boolean(),
  cursor: z.string().optional(),
  /** The characters of text outside the main content, which `scope: "page"` would add. */
  left_out: z.number().optional(),
  page_total: pageTotal.optional(),
  note: z.string().optional(),
});
export type Extract = z.infer<typeof extract>;

/** Where something was read, and the visible frames there that could not be. */
export const origin = z.object({
  tab: z.string(),
  url: z.string(),
  title: z.string(),
  unread_frames: z.array(z.object({ site: z.string(), reason: z.string() })).optional(),
});
export type Origin = z.infer<typeof origin>;

/** One look at a list, while collecting. */
export const listView = z.object({
  shape: z.array(z.string()).optional(),
  rows: z.array(
    z.object({
      record: pageRecord,
      key: z.string().optional(),
      place: z.number().optional(),
      y: z.number().optional(),
    }),
  ),
  /** Placeholders after the last row say that more is on its way. */
  busy: z.boolean(),
  /** The rows themselves are not ready: the document is still coming, or placeholders stand among them. */
  loading: z.boolean(),
  /** What scrolls the list: an element, or without `ref` the page. `step` brings its last row to the top. */
  scroller: z.object({
    ref: z.string().optional(),
    scrolled: z.number(),
    height: z.number(),
    left: z.number(),
    step: z.number(),
  }),
  pager: z.object({ ref: z.string(), kind: z.enum(["next", "more"]) }).optional(),
  page_total: pageTotal.optional(),
});
export type ListView = z.infer<typeof listView>;
export type ListRow = ListView["rows"][number];

export const collection = z.object({
  stopped: z.enum(["end", "nothing_new", "max_pages", "max_records", "max_size", "time", "error"]),
  pages: z.number(),
  /** Records that came again on a later page, and were kept once. */
  duplicates: z.number(),
  error: failure.optional(),
});
export type Collection = z.infer<typeof collection>;
