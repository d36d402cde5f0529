/** The exit codes of results that are not errors, where they differ from 1. */
const BY_STATUS: Record<string, number> = {
  ok: 0,
  ready: 0,
  verified: 0,
  provider_error: 3,
  needs_approval: 4,
  stopped: 4,
};

/** The CLI's exit code for a method's result. */
export function exitCodeOf(result: unknown): number {
  const { status } = result as { status?: string };
  return status === undefined ? 0 : (BY_STATUS[status] ?? 1);
}
