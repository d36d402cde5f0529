import * as z from "zod";
import { element, leftOutReason, observation, rect } from "../../../../packages/core/src/protocol/observation.ts";
import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { MAX_ITEMS, TEXT_LENGTH } from "../../../../packages/core/src/table/limits.ts";

const id = z.int().positive();
const point = z.object({ x: z.number(), y: z.number() });
const box = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });
const opening = z.object({ shown: box, reach: box });
const nothing = z.null();

/** How an `<iframe>` shows its document. `opening` is in that document's pixels, and absent while it is off screen. */
const portal = z.object({
  x: z.number(),
  y: z.number(),
  scaleX: z.number().positive(),
  scaleY: z.number().positive(),
  opening: opening.optional(),
  /** The element names a document, so a blank one is only what stands there until that arrives. */
  hasSource: z.boolean(),
});
export type Portal = z.infer<typeof portal>;

/** A row as one frame knows it: with its own number for the element, and in its own pixels. */
const row = element.omit({ index: true, ref: true, frame: true, unread: true }).extend({
  id,
  role: z.string().regex(/^[a-z]{1,30}$/),
  /** Inside a frame, where a click reaches the element. The frames round it must leave one of these free. */
  points: z.array(point).max(10).optional(),
  /** How well it matches the query or the goal. */
  score: z.number().optional(),
  portal: portal.optional(),
});
export type Row = z.infer<typeof row>;

const scanRequest = z.object({
  scope: z.enum(["viewport", "page"]),
  max: z.number(),
  query: z.string().optional(),
  shortlist: z.string().optional(),
  fields: z.boolean(),
  guards: z.boolean(),
  selectors: z.boolean(),
  /** The debugger's number of each element that has listeners, and what they react to. See listener-desk.ts. */
  listening: z.array(z.tuple([z.number(), z.number()])).optional(),
  opening: opening.optional(),
});
export type ScanRequest = z.infer<typeof scanRequest>;

const scan = observation.pick({ url: true, title: true, scroll: true, loading: true }).extend({
  text: z.string().max(TEXT_LENGTH),
  omitted: z.int().nonnegative(),
  rows: z.array(row).max(2 * MAX_ITEMS),
});
export type Scan = z.infer<typeof scan>;

export const leftOutControl = z.object({ role: z.string().max(30), label: z.string().max(200), reason: leftOutReason });
export type LeftOutControl = z.infer<typeof leftOutControl>;

const framed = z.array(z.object({ id, portal }));

export const tablePageCalls = {
  scan: { input: scanRequest, output: scan },
  name_document: { input: z.object({ name: z.string() }), output: nothing },
  /** For each list of points, whether a click on one of them reaches the frame. */
  reaches_frame: { input: z.object({ id, points: z.array(z.array(point)) }), output: z.array(z.boolean()) },
  left_out: {
    input: z.object({ opening: opening.optional() }),
    output: z.object({ items: z.array(leftOutControl), frames: framed }),
  },
  private_boxes: {
    input: z.object({ opening: opening.optional() }),
    output: z.object({ items: z.array(rect), frames: framed }),
  },
  locate: { input: z.object({ id }), output: z.object({ rect, portal: portal.optional() }) },
  add_secret: { input: z.object({ text: z.string() }), output: nothing },
  /** The next three find a frame's `<iframe>`: the parent listens, the child posts a token, and the parent names it. */
  listen_to_frames: { input: nothing, output: nothing },
  greet_parent: { input: z.object({ token: z.string() }), output: nothing },
  frame_that_sent: { input: z.object({ token: z.string() }), output: id.nullable() },
  frame_source: { input: z.object({ id }), output: z.string() },
} satisfies Contract;
