import * as z from "zod";

/** Who asks, and of which tab. Without `tab`, it is the task's current one. */
export const place = z.object({ task: z.string(), tab: z.string().optional() });
export type Place = z.infer<typeof place>;
