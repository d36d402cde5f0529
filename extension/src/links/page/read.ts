import * as z from "zod";
import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { areTokens, type Token } from "../../../../packages/core/src/read/marks.ts";

const capture = z.object({
  /** Each adds to the one before: where links lead; every element and its class; positions, scrollers and pagers. */
  detail: z.enum(["text", "links", "structure", "layout"]),
  only: z.enum(["tables", "links"]).optional(),
  /** The element to read alone, and the element to mark as chosen. */
  root: z.number().optional(),
  chosen: z.number().optional(),
  /** The words of the control that leads on, where the caller has named it. */
  next: z.string().optional(),
});
export type Capture = z.infer<typeof capture>;

export const readPageCalls = {
  capture: {
    input: capture,
    output: z.object({
      url: z.string().max(100_000),
      title: z.string().max(1000),
      tokens: z.custom<Token[]>(areTokens),
    }),
  },
} satisfies Contract;
