import * as z from "zod";
import { rect } from "../../../../packages/core/src/protocol/observation.ts";
import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export type Gesture =
  | { kind: "click" }
  | { kind: "key"; key: string }
  /** A newline is `pressed` if it goes as a real Enter key, and `inserted` if it goes as text. */
  | { kind: "text"; newline: "none" | "inserted" | "pressed" }
  | { kind: "select"; option: string }
  | { kind: "drop" }
  | { kind: "upload"; paths: string[] };

const text = z.string().max(1000);

const control = z.object({
  /** `link` is named for what it shows. `toggle` is a checkbox or switch that is in no form. */
  kind: z.enum(["button", "link", "toggle"]),
  /** Its accessible name, then its visible text if that differs. */
  labels: z.array(text).max(2),
  /** The ids, classes and icon names on it and inside it. */
  hints: text,
  /** The path and query that it loads or submits to. */
  path: text.optional(),
  submits: z.boolean().optional(),
  /** It stands in the navigation, or expands something. */
  opens: z.boolean().optional(),
  /** `main`: it submits, or is styled as the main button. `last`: it ends its group. */
  rank: z.enum(["main", "last"]).optional(),
});
export type Control = z.infer<typeof control>;

/** The form, dialog or small part of the page that holds the target. */
const surroundings = z.object({
  dialog: z.boolean(),
  search: z.boolean(),
  /** It has card fields, or a payment provider's frame. */
  card: z.boolean(),
  /** Where a multi-line field has text in it: in the target's own group, or further away. */
  draft: z.enum(["beside", "around"]).optional(),
  /** The names of the fields that are filled or ticked. A form with a password has none, since it signs in. */
  filled: z.array(text).max(20),
  /** It is a form whose method is POST. */
  posts: z.boolean(),
  /** The document's title and path. */
  page: text,
  heading: text,
  text,
  /** The nearest text that is not a button's. */
  beside: text,
  /** The chosen option of each dropdown. */
  chosen: z.array(text).max(10),
});
export type Surroundings = z.infer<typeof surroundings>;

/** What an input would set off, as the content script sees it. The worker's rules weigh it. */
export const facts = z.object({
  /**
   * `activate`: it works the control. `enter`: it is Enter in a field, which may work any of the controls.
   * `shortcut`: it is a key that the page may have bound to any of them. `none`: it only edits, moves or selects.
   */
  effect: z.enum(["none", "activate", "enter", "shortcut"]),
  controls: z.array(control).max(100),
  around: surroundings.optional(),
  /** The name of the element that receives the input, and what tells it from its twins. */
  label: text,
  context: text,
  /** It stays the same only while the element, its wording, the amounts near it and its form's values do. */
  identity: z.number(),
});
export type Facts = z.infer<typeof facts>;

export const riskPageCalls = {
  alive: { input: z.object({}), output: z.literal(true) },
  shown_text: { input: z.object({}), output: z.array(z.object({ text: z.string(), rect })) },
} satisfies Contract;
