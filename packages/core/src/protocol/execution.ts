import { hasCode, type JevtabError, toJevtabError } from "./errors.ts";

/**
 * The error of an action that was sent over a link, with its `execution_state`. The other end states that once it
 * has begun, so its own refusal without one means not started. If it never answered, nobody knows.
 */
export function withExecutionState(thrown: unknown, signal: AbortSignal | undefined): JevtabError {
  const error = toJevtabError(thrown);
  const unanswered = signal?.aborted || hasCode(error, "link_lost", "bad_message", "internal");
  return error.with({ execution_state: unanswered ? "unconfirmed" : "not_started" });
}
