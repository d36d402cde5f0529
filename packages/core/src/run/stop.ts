import type { ErrorCode } from "../protocol/error-codes.ts";
import { toJevtabError } from "../protocol/errors.ts";
import type { Ending, RunStatus } from "../protocol/run/result.ts";

/** What a caller can do after each kind of stop, where the stop itself knows no better. */
const FIXES: Partial<Record<RunStatus, string>> = {
  done_unverified: "Check the page, or resume with a completion condition.",
  needs_input: "Resume with the values that are needed.",
  needs_approval: "Ask the user to answer in Jevtab's window, then resume.",
  paused: "Resume to go on.",
  abstained: "Resume with guidance, or act on a candidate yourself and then resume.",
  blocked: "Resume with guidance, or act yourself and then resume.",
  stale_observation: "Resume once the page has settled.",
  no_progress: "Resume with guidance, or act yourself and then resume.",
  loop_detected: "Resume with guidance that names another way.",
  step_budget: "Resume for more steps.",
  time_budget: "Resume for more time.",
  execution_uncertain: "Look at the page before you go on. A resumed run does not repeat the action.",
};

/** Ends a run, or one job of it, from wherever it is thrown. */
export class Stop extends Error {
  readonly ending: Ending;

  constructor(status: RunStatus, reason: string, more: Partial<Ending> = {}) {
    super(reason);
    this.ending = { status, reason, fix: FIXES[status], error: null, ...more };
  }
}

const PROVIDER_ERRORS: Partial<Record<ErrorCode, Ending["error"]>> = {
  model_timeout: "timeout",
  model_invalid_response: "invalid_response",
  model_rate_limit: "rate_limit",
  daily_cap: "rate_limit",
  model_invalid_request: "invalid_request",
  model_too_many_tokens: "invalid_request",
  model_firewall: "invalid_request",
};

const STATUSES: Partial<Record<ErrorCode, RunStatus>> = {
  model_invalid_choice: "invalid_choice",
  needs_approval: "needs_approval",
  site_not_allowed: "needs_approval",
  cancelled: "stopped",
  not_found: "needs_input",
};

/** The ending that anything thrown inside a run stands for. */
export function endingOf(thrown: unknown): Ending {
  if (thrown instanceof Stop) return thrown.ending;
  const { code, type, message, fix } = toJevtabError(thrown);
  const stop = (status: RunStatus, more: Partial<Ending>): Ending =>
    new Stop(status, message, { code, ...more }).ending;
  const status = STATUSES[code];
  if (status) return stop(status, status === "needs_approval" ? {} : { fix });
  if (type === "credential") return stop("provider_error", { fix, error: "authentication" });
  if (type === "model") return stop("provider_error", { fix, error: PROVIDER_ERRORS[code] ?? "unavailable" });
  return stop(type === "permission" || type === "browser" ? "stopped" : "blocked", { fix });
}
