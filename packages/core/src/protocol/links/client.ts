import * as z from "zod";

/** The params of every request on the host's socket. The request's method is a name from the method table. */
export const envelope = z.object({
  /** From the host's private address file. */
  secret: z.string(),
  version: z.string(),
  via: z.enum(["cli", "mcp", "library"]),
  /** The caller's own task, for an input that names none. */
  task: z.string().min(1).max(80),
  input: z.unknown(),
});
export type Envelope = z.infer<typeof envelope>;
export type Via = Envelope["via"];
