import { clip } from "../text/clip.ts";
import { ERRORS, type ErrorCode, type ErrorType } from "./error-codes.ts";

/** What every interface answers when a call fails. Details, such as `execution_state`, stand beside `error`. */
export interface Failure {
  status: "error";
  error: { type: ErrorType; code: ErrorCode; message: string; fix: string };
  [detail: string]: unknown;
}

export interface ErrorOptions {
  fix?: string;
  details?: Record<string, unknown>;
}

/** Limit: an error's message, which may quote what the caller gave, in characters. */
const MESSAGE_LENGTH = 8000;

/** The one error that crosses every hop unchanged. */
export class JevtabError extends Error {
  override readonly name = "JevtabError";
  readonly code: ErrorCode;
  readonly type: ErrorType;
  readonly fix: string;
  readonly details: Record<string, unknown>;

  constructor(code: ErrorCode, message: string, { fix, details = {} }: ErrorOptions = {}) {
    super(clip(message, MESSAGE_LENGTH));
    this.code = code;
    this.type = ERRORS[code][0];
    this.fix = clip(fix ?? ERRORS[code][1], MESSAGE_LENGTH);
    this.details = details;
  }

  /** The same error with more details. Those that it already has stay. */
  with(details: Record<string, unknown>): JevtabError {
    return new JevtabError(this.code, this.message, { fix: this.fix, details: { ...details, ...this.details } });
  }

  toJSON(): Failure {
    const { type, code, message, fix } = this;
    return { status: "error", error: { type, code, message, fix }, ...this.details };
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function hasCode(thrown: unknown, ...codes: ErrorCode[]): thrown is JevtabError {
  return thrown instanceof JevtabError && codes.includes(thrown.code);
}

/** Gives anything that was thrown a code. */
export function toJevtabError(thrown: unknown): JevtabError {
  if (thrown instanceof JevtabError) return thrown;
  const name = thrown instanceof Error ? thrown.name : "";
  if (name === "AbortError") return new JevtabError("cancelled", "The call was cancelled.");
  if (name === "TimeoutError") return new JevtabError("timeout", "The call ran out of time.");
  return new JevtabError("internal", messageOf(thrown));
}

/** Rebuilds the error that the other end of a link sent. */
export function fromFailure(sent: unknown): JevtabError {
  const { status: _, error, ...details } = (sent ?? {}) as Partial<Failure>;
  if (!error || !Object.hasOwn(ERRORS, error.code)) return new JevtabError("bad_message", "The reply was malformed.");
  return new JevtabError(error.code, String(error.message), { fix: String(error.fix), details });
}
