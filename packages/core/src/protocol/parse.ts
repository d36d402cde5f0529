import * as z from "zod";
import type { ErrorCode } from "./error-codes.ts";
import { JevtabError } from "./errors.ts";

const ISSUES_SHOWN = 3;
const ISSUE_LENGTH = 300;

/** Validates `value`, or throws an error that names `what` it is, the place and the cause. */
export function parse<S extends z.ZodType>(
  schema: S,
  value: unknown,
  what: string,
  code: ErrorCode = "bad_input",
): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .map((cause) => cause.slice(0, ISSUE_LENGTH));
  throw new JevtabError(code, `${what} is not valid. ${causes.join("; ")}`);
}
