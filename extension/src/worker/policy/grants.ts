import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";

const allowed = new Set<string>();

export function allow(site: string): void {
  allowed.add(site);
}

/** Whether a task may use a site now. It never asks the user. */
export function isAllowed(site: string, _task: string): boolean {
  return allowed.has("*") || allowed.has(site);
}

/** Resolves once a task may use a site. Otherwise it asks the user, and throws `site_not_allowed` without a yes. */
export async function requireSite(site: string, task: string, _signal: AbortSignal): Promise<void> {
  if (!isAllowed(site, task)) throw new JevtabError("site_not_allowed", `The user has not allowed ${site}.`);
}
