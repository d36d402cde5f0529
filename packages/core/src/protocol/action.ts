import * as z from "zod";
import { MAX_URL, ref } from "./fields.ts";
import { dialog, observation } from "./observation.ts";

/** Limit: the longest text that an action writes, in characters. */
const MAX_TEXT = 200_000;
/** Limit: the longest path of a file to upload, in characters. */
const MAX_PATH = 4096;
/** Limit: the longest that `wait` waits, in seconds. */
const MAX_WAIT_S = 120;

/** What each action takes. It needs one field of each `a|b` group; a group that ends in `?` is optional. */
const TAKES = {
  click: "ref|x key?",
  double_click: "ref|x key?",
  right_click: "ref|x key?",
  hover: "ref|x",
  focus: "ref",
  fill: "ref text|secret",
  type: "ref? text",
  paste: "ref? text",
  press: "ref? key",
  select: "ref option|options",
  check: "ref",
  uncheck: "ref",
  select_text: "ref? text?",
  scroll: "ref|x? direction? amount?",
  drag: "ref|x to_ref|to_x",
  upload: "ref files",
  dialog: "dismiss? text?",
  navigate: "url",
  back: "",
  reload: "",
  resize: "width height",
  wait: "text|url|ref? gone? timeout_s?",
} as const;

export type ActionName = keyof typeof TAKES;

const pixel = z.number().min(0).max(100_000);
const side = z.int().min(100).max(4096);
const unlisted = { mcp: "unlisted" } as const;

export const direction = z.enum(["down", "up", "left", "right", "top", "bottom"]);
export type Direction = z.infer<typeof direction>;

export const actionFields = {
  action: z.enum(Object.keys(TAKES) as [ActionName, ...ActionName[]]).describe("What to do."),
  ref: ref.optional().describe("The target, from the element table."),
  text: z.string().max(MAX_TEXT).optional().describe("The text to write, select or wait for, or a prompt's answer."),
  secret: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe("fill: a stored secret, in place of text.")
    .meta({ placeholder: "NAME" }),
  option: z.string().max(1000).optional().describe("select: the option's label or value."),
  options: z
    .array(z.string().max(1000))
    .max(500)
    .optional()
    .describe("select: each of several options.")
    .meta(unlisted),
  key: z.string().min(1).max(60).optional().describe("press: a key, such as Control+Enter. Clicks: the keys to hold."),
  direction: direction.optional().describe("scroll: where to."),
  amount: pixel.optional().describe("scroll: how far, in pixels."),
  x: pixel.optional().describe("With y, a point of the viewport in place of a ref."),
  y: pixel.optional().describe("The point's distance from the top."),
  to_ref: ref.optional().describe("drag: where to drop."),
  to_x: pixel.optional().describe("drag: with to-y, the point to drop at."),
  to_y: pixel.optional().describe("drag: that point's distance from the top."),
  url: z
    .string()
    .min(1)
    .max(MAX_URL)
    .optional()
    .describe("navigate: where to. wait: a part of the URL.")
    .meta({ placeholder: "URL" }),
  files: z
    .array(z.string().min(1).max(MAX_PATH))
    .min(1)
    .max(50)
    .optional()
    .describe("upload: a file's path.")
    .meta({ flag: "file", placeholder: "PATH" }),
  dismiss: z.boolean().optional().describe("dialog: cancel it. Without this it is accepted."),
  width: side.optional().describe("resize: the viewport's width."),
  height: side.optional().describe("resize: the viewport's height."),
  gone: z.boolean().optional().describe("wait: until the condition no longer holds."),
  timeout_s: z.number().min(0).max(MAX_WAIT_S).optional().describe("wait: the deadline. Default: 10."),
};

export const action = z.object(actionFields);
export type Action = z.infer<typeof action>;
type Field = keyof Action;

/** Each of these comes with the other half of its point. */
const PAIRS = [
  ["x", "y"],
  ["to_x", "to_y"],
] as const;

/** What is wrong with the fields that an action was given. One that it would ignore is wrong too. */
export function faultOf(given: Action): string | undefined {
  const has = (field: string): boolean => given[field as Field] !== undefined;
  const half = PAIRS.find(([x, y]) => has(x) !== has(y));
  if (half) return `${half.join(" and ")} go together`;
  const known = ["action", ...PAIRS.map(([, y]) => y)];
  for (const group of TAKES[given.action].split(" ").filter(Boolean)) {
    const fields = group.replace("?", "").split("|");
    const count = fields.filter(has).length;
    if (count > 1) return `${given.action} takes only one of ${fields.join(", ")}`;
    if (count === 0 && !group.endsWith("?")) return `${given.action} needs ${fields.join(" or ")}`;
    known.push(...fields);
  }
  const stray = Object.keys(actionFields).find((field) => has(field) && !known.includes(field));
  return stray && `${given.action} does not take ${stray}`;
}

export const executionState = z.enum(["not_started", "unconfirmed", "confirmed"]);
export type ExecutionState = z.infer<typeof executionState>;

export const effect = z.enum(["navigation", "new_tab", "dialog", "download", "dom", "none"]);

/** The answer to an action that happened. Any other is an error, with its `execution_state` beside it. */
export const actResult = z.object({
  status: z.literal("ok"),
  execution_state: z.literal("confirmed"),
  effect,
  /** After `new_tab`, the new one. */
  tab: z.string(),
  /** The page got events from a content script, which it can tell from a person's. */
  trusted: z.literal(false).optional(),
  /** The step needed the user's approval. */
  approval: z.literal(true).optional(),
  /** This request id was served before, and nothing was done again. */
  repeated: z.literal(true).optional(),
  /** What the field holds now, redacted as in the table. */
  value: z.string().optional(),
  /** What lay at the coordinates, and at a drag's end. */
  hit: z.string().optional(),
  dropped_on: z.string().optional(),
  /** How far the scroller moved, in pixels. */
  scrolled: z.number().optional(),
  dialog: dialog.optional(),
  download: z.object({ name: z.string() }).optional(),
  observation: observation.optional(),
  /** Why there is no table. */
  unobserved: z.string().optional(),
});
export type ActResult = z.infer<typeof actResult>;

/** What is kept of an action that had a request id. It holds nothing that was typed, and nothing of the page. */
export const receipt = z.object({
  request_id: z.string(),
  task: z.string(),
  action: z.string(),
  ref: z.string().optional(),
  tab: z.string().optional(),
  at: z.iso.datetime(),
  execution_state: executionState,
  effect: effect.optional(),
  /** The error's code, if it failed. */
  error: z.string().optional(),
});
export type Receipt = z.infer<typeof receipt>;
