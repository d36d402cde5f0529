import * as z from "zod";
import { pageFields } from "../fields.ts";
import type { Method } from "../method.ts";
import { observation } from "../observation.ts";

export const observeMethods = {
  observe: {
    summary: "List the elements that a person could use on the page.",
    mcp: {
      name: "jev_observe",
      effect: "reads",
      description: "List the page's usable elements, one line each, with refs for jev_act.",
    },
    input: z.strictObject({
      scope: z.enum(["viewport", "page"]).default("viewport").describe("`page` adds what scrolling would reveal."),
      max_items: z.int().min(1).optional().describe("The most elements to list; those in view come first."),
      query: z.string().max(500).optional().describe("Find elements by their words, anywhere on the page."),
      ...pageFields,
    }),
    output: observation,
  },
} satisfies Record<string, Method>;
