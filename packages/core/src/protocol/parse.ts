import * as z from "zod";
import type { ErrorCode } from "./error-codes.ts";
import { JevtabError } from "./errors.ts";

const ISSUES_SHOWN = 3;
const ISSUE_LENGTH = 300;
/** Limit: the entries of any one list or object in a call's input. */
const MAX_ENTRIES = 60_000;
/** zod records every fault that it finds, and millions of them would exhaust the process. */
const FAIL_FAST: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** Validates `value`, or throws an error that names `what` it is, the place and the cause. */
export function parse<S extends z.ZodType>(
  schema: S,
  value: unknown,
  what: string,
  code: ErrorCode = "bad_input",
): z.output<S> {
  const result = schema.safeParse(value, FAIL_FAST);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .map((cause) => cause.slice(0, ISSUE_LENGTH));
  throw new JevtabError(code, `${what} is not valid. ${causes.join("; ")}`);
}

/** Validates what a caller gives a method. zod goes through all of an object's entries, so their number comes first. */
export function parseInput<S extends z.ZodType>(schema: S, input: unknown, method: string): z.output<S> {
  const what = `The input of ${method}`;
  const containers = new Map<unknown, string>([[input, "it"]]);
  for (const [container, name] of containers) {
    if (typeof container !== "object" || container === null) continue;
    const size = Array.isArray(container) ? container.length : Object.keys(container).length;
    if (size > MAX_ENTRIES)
      throw new JevtabError("too_large", `${what} is too large: ${name} has more than ${MAX_ENTRIES} entries.`);
    for (const [key, entry] of Object.entries(container)) if (typeof entry === "object") containers.set(entry, key);
  }
  return parse(schema, input, what);
}
