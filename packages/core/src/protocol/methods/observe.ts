import * as z from "zod";
import { DEFAULT_ITEMS } from "../../table/limits.ts";
import { pageFields } from "../fields.ts";
import type { Method } from "../method.ts";
import { observation } from "../observation.ts";

export const observeMethods = {
  observe: {
    summary: "List the elements that a person could use on the page.",
    mcp: {
      name: "jev_observe",
      effect: "reads",
      description:
        "List the usable elements in view, a line each, with refs for jev_act. query searches the whole page.",
    },
    input: z.strictObject({
      scope: z.enum(["viewport", "page"]).default("viewport").describe("`page` adds what scrolling would reveal."),
      max_items: z
        .int()
        .min(1)
        .optional()
        .describe(`The most elements to list (${DEFAULT_ITEMS}); those in view are kept first.`),
      query: z.string().max(500).optional().describe("Find elements by their words, anywhere on the page."),
      ...pageFields,
    }),
    output: observation,
  },
} satisfies Record<string, Method>;
