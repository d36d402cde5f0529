import * as z from "zod";
import { direction } from "../../../../packages/core/src/protocol/action.ts";
import { upload } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import { rect } from "../../../../packages/core/src/protocol/observation.ts";
import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { facts } from "./risk.ts";

const id = z.number();
const nothing = z.object({});
const done = z.null();
const line = z.string().max(1000);

const point = z.object({ x: z.number(), y: z.number() });
export type Point = z.infer<typeof point>;

/** A key as a keyboard event describes it, with the modifiers that are held. `text` is what it types. */
const key = z.object({
  key: z.string(),
  code: z.string(),
  keyCode: z.number(),
  text: z.string().optional(),
  modifiers: z.array(z.string()),
});
export type Key = z.infer<typeof key>;

/** One piece of input. The debugger sends it where it can, and otherwise the content script imitates it. */
const stroke = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("pointer"),
    clicks: z.number(),
    button: z.enum(["left", "right"]),
    modifiers: z.array(z.string()),
  }),
  z.object({ kind: z.literal("key"), key }),
  z.object({ kind: z.literal("text"), text: z.string() }),
]);
export type Stroke = z.infer<typeof stroke>;

/** What became of the input: the target got it, it was stopped on its way to something else, or it never came. */
const arrival = z.enum(["seen", "blocked", "unseen"]);
export type Arrival = z.infer<typeof arrival>;

/** What a frame tells as input arrives, in case a dialog or a navigation keeps it from answering afterwards. */
export const delivery = z.object({ message: z.enum(["begun", "whole"]) });
export type Delivery = z.infer<typeof delivery>["message"];

const settled = z.object({
  arrival,
  changed: z.boolean(),
  /** The page has begun to navigate. */
  leaving: z.boolean(),
  value: line.optional(),
  /** How the target, read back, differs from what was asked for. */
  fault: line.optional(),
});
export type Settled = z.infer<typeof settled>;

const pointerAim = z.object({
  id: id.optional(),
  point: point.optional(),
  need: z.enum(["click", "hover", "check", "uncheck", "drag", "drop"]),
  /** An earlier try missed, so the target is centred and must stand still first. */
  careful: z.boolean(),
});
export type PointerAim = z.infer<typeof pointerAim>;

const keysAim = z.object({
  /** Without it, the keys go to whatever has the focus. */
  id: id.optional(),
  need: z.enum(["focus", "press", "fill", "type", "paste"]),
  /** The text to write, or the key's name. */
  text: z.string(),
  secret: z.boolean().optional(),
});
export type KeysAim = z.infer<typeof keysAim>;

const scrollOrder = z.object({
  id: id.optional(),
  point: point.optional(),
  direction: direction.optional(),
  amount: z.number().optional(),
});
export type ScrollOrder = z.infer<typeof scrollOrder>;

/** Each `aim` call checks a target and arms the frame's guard for it, and sends no input. */
export const actPageCalls = {
  /** Lasts as long as an action, and disarms the guard when it is cancelled. Its progress is a `Delivery`. */
  attend: { input: nothing, output: done },
  /** The frame that lies at a point, or that holds the focus. */
  frame_at: {
    input: z.object({ point: point.optional() }),
    output: z.object({ id, point: point.optional() }).nullable(),
  },
  aim_pointer: {
    input: pointerAim,
    output: z.object({ facts, point, hit: line.optional(), already: z.boolean(), newTab: z.boolean() }),
  },
  /** Carries a child frame's point into this one. */
  aim_through: { input: z.object({ id, point, careful: z.boolean(), check: z.boolean() }), output: point },
  aim_keys: {
    input: keysAim,
    output: z.object({ facts, takes: z.enum(["line", "lines", "value", "keys"]), already: z.boolean() }),
  },
  aim_select: {
    input: z.object({ id, options: z.array(z.string()) }),
    output: z.object({ facts, by: z.enum(["already", "script", "ArrowDown", "ArrowUp"]) }),
  },
  aim_upload: { input: z.object({ id, paths: z.array(z.string()) }), output: z.object({ facts }) },
  select_kind: { input: z.object({ id }), output: z.enum(["native", "closed", "open"]) },
  find_option: {
    input: z.object({ id, option: z.string() }),
    output: z.union([
      z.object({ id, chosen: z.boolean() }),
      z.object({ options: z.array(line).max(100), total: z.number() }),
    ]),
  },

  /** Between two strokes: tells what became of the last, and whether the target still has the focus. */
  next_stroke: { input: nothing, output: z.object({ arrival, focused: z.boolean() }) },
  imitate: { input: stroke, output: z.boolean() },
  imitate_drag: { input: z.object({ to: point }), output: done },
  /** Sets what no key can: a date, a colour, several options. */
  run_script: { input: nothing, output: done },
  offer_paste: { input: z.object({ text: z.string() }), output: z.object({ taken: z.boolean() }) },
  give_files: { input: z.object({ files: z.array(upload.omit({ path: true })) }), output: done },
  drag_begun: { input: nothing, output: z.object({ arrival, html: z.boolean() }) },
  scroll: { input: scrollOrder, output: z.object({ moved: z.number(), wheel: point.optional() }) },
  select_text: { input: z.object({ id: id.optional(), text: z.string().optional() }), output: done },

  settle: { input: z.object({ patient: z.boolean() }), output: settled },

  has_text: { input: z.object({ text: z.string() }), output: z.boolean() },
  is_shown: { input: z.object({ id }), output: z.boolean() },
  /** Answers at the next change, or after `ms`. It tells whether there has been a real one since the last action. */
  next_change: { input: z.object({ ms: z.number(), real: z.boolean() }), output: z.boolean() },
  /** Answers when a person types in this frame. */
  await_typing: { input: nothing, output: done },
  /** An element's box, or the viewport's. */
  box_of: { input: z.object({ id: id.optional() }), output: rect },
} satisfies Contract;
