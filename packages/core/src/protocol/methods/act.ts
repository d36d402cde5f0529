import * as z from "zod";
import { actionFields, actResult, faultOf, receipt } from "../action.ts";
import { pageFields, ref } from "../fields.ts";
import { picture } from "../links/worker/act.ts";
import type { Method } from "../method.ts";

const requestId = z.string().min(1).max(200);

export const actMethods = {
  act: {
    summary: "Do one action, then give its effect and the new table.",
    positionals: ["action"],
    mcp: {
      name: "jev_act",
      effect: "destroys",
      description:
        "One action on a ref (or x,y); answers its effect and what changed. fill replaces, type appends; secret names " +
        "a stored one. key: Control+a. wait: text, url or ref. dialog accepts unless dismiss. A request_id acts at most once.",
    },
    input: z
      .strictObject({
        ...actionFields,
        request_id: requestId.optional().describe("With an id, the action happens at most once."),
        ...pageFields,
      })
      .superRefine((given, context) => {
        const fault = faultOf(given);
        if (fault) context.addIssue(`${fault}.`);
      }),
    output: actResult,
  },
  receipt: {
    summary: "Show what became of the action with this request id.",
    positionals: ["id"],
    runs: "caller",
    input: z.strictObject({ id: requestId.describe("The request id.") }),
    output: receipt.extend({ status: z.literal("ok") }),
  },
  screenshot: {
    summary: "Take a picture of the viewport or an element, with secrets and other sites' frames blanked.",
    mcp: {
      name: "jev_screenshot",
      effect: "reads",
      description: "A picture of the viewport or a ref, in act's x,y pixels. marks draws the refs.",
    },
    input: z.strictObject({
      ref: ref.optional().describe("Only this element."),
      marks: z.boolean().optional().describe("Draw each element's ref on the picture."),
      out: z
        .string()
        .optional()
        .describe("Write the PNG to this file. Without it, `data` holds it in base64.")
        .meta({ placeholder: "FILE", mcp: "absent" }),
      force: z.boolean().optional().describe("Replace the file if it exists.").meta({ mcp: "absent" }),
      ...pageFields,
    }),
    output: picture.partial({ data: true }).extend({ out: z.string().optional() }),
  },
} satisfies Record<string, Method>;
