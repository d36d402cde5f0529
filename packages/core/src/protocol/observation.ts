import * as z from "zod";

/** What can be done with an element. */
export const ELEMENT_OPERATIONS = ["CLICK", "TYPE_TEXT", "SELECT", "PRESS_ENTER", "HOVER", "SCROLL"] as const;

export const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Rect = z.infer<typeof rect>;

/** One row of the element table. `rect` is in CSS pixels of the top frame's viewport. */
export const element = z.object({
  index: z.string(),
  ref: z.string(),
  selector: z.string().optional(),
  role: z.string(),
  label: z.string(),
  context: z.string().optional(),
  in_view: z.boolean(),
  rect,
  operations: z.array(z.enum(ELEMENT_OPERATIONS)),
  value: z.string().optional(),
  checked: z.union([z.boolean(), z.literal("mixed")]).optional(),
  selected: z.boolean().optional(),
  expanded: z.boolean().optional(),
  disabled: z.boolean().optional(),
  readonly: z.boolean().optional(),
  required: z.boolean().optional(),
  invalid: z.boolean().optional(),
  /** The validation message that the page shows for an invalid field. */
  message: z.string().optional(),
  focused: z.boolean().optional(),
  /** The field holds a password, a one-time code or a card number, so its value is redacted. */
  secret: z.boolean().optional(),
  options: z.array(z.string()).optional(),
  /** How many more options a long list has. */
  options_omitted: z.number().optional(),
  /** The name of the set that a radio button or a checkbox belongs to. */
  group: z.string().optional(),
  href: z.string().optional(),
  /** The origin of the frame that holds the element, where that is not the top frame. */
  frame: z.string().optional(),
  /** The row stands for a whole frame that was not read. */
  unread: z.enum(["not_allowed", "no_answer", "too_deep"]).optional(),
  /** A hash of the text of the element's row or form, for a caller that asked for `guards`. */
  guard: z.string().optional(),
});
export type PageElement = z.infer<typeof element>;

/** Why a control is not in the viewport's table. */
export const leftOutReason = z.enum([
  "hidden",
  "inert",
  "off_canvas",
  "clipped",
  "covered",
  "behind_modal",
  "scrolled_away",
]);
export type LeftOutReason = z.infer<typeof leftOutReason>;

/** A JavaScript dialog. While one is open the page cannot be read, and the table is empty. */
export const dialog = z.object({ type: z.string(), message: z.string(), default_text: z.string().optional() });
export type Dialog = z.infer<typeof dialog>;

export const observation = z.object({
  status: z.literal("ok"),
  tab: z.string(),
  url: z.string(),
  title: z.string(),
  text: z.string(),
  scroll: z.object({ y: z.number(), height: z.number(), viewport: z.number() }),
  omitted: z.number(),
  elements: z.array(element),
  dialog: dialog.optional(),
  /** The document has not fully arrived, so more may come. */
  loading: z.boolean().optional(),
});
export type Observation = z.infer<typeof observation>;
