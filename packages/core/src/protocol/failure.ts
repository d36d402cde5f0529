import * as z from "zod";

/** An error inside a result that is not itself a failure. */
export const failure = z.object({ type: z.string(), code: z.string(), message: z.string(), fix: z.string() });
