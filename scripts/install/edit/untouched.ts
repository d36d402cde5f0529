export type Reason = "unparsable" | "unreadable" | "encoding" | "read_only" | "edited" | "markers";

/** A file of the user's that cannot be edited safely. It is left as it is and named, and the rest goes on. */
export class Untouched extends Error {
  readonly reason: Reason;

  constructor(reason: Reason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}
