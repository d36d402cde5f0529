import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../../packages/core/src/protocol/parse.ts";
import { ALL_SITES, type Grant, grant } from "../../../../packages/core/src/protocol/policy.ts";
import { askUser, onAnswer, withdrawPrompts } from "./prompts.ts";
import { changeState, loaded, onPolicyChange, state } from "./state.ts";

export function listGrants(): Grant[] {
  return [...state.stored.grants, ...state.session.grants];
}

/** Whether a task may use a site now. It never asks the user. */
export function isAllowed(site: string, task: string): boolean {
  // Not even a grant of all sites opens the extension's own pages, or the browser's.
  if (!/^https?:\/\//.test(site)) return false;
  const covers = (held: Grant): boolean =>
    (held.site === site || held.site === ALL_SITES) && (held.scope !== "task" || held.task === task);
  return state.session.unattended === true || listGrants().some(covers);
}

export function notAllowedError(site: string, fix?: string): JevtabError {
  return new JevtabError("site_not_allowed", `The user has not allowed ${site}.`, { fix, details: { site } });
}

/** Resolves once a task may use a site. Otherwise it asks the user, and throws `site_not_allowed` without a yes. */
export async function requireSite(site: string, task: string, signal: AbortSignal): Promise<void> {
  if (isAllowed(site, task)) return;
  const answer = await askUser({ kind: "grant", task, site }, "", signal);
  if (isAllowed(site, task)) return;
  if (answer) throw notAllowedError(site, "Do not try another way; ask the user.");
  throw new JevtabError("site_not_allowed", `The user has not allowed ${site} yet. Jevtab's window asks.`, {
    details: { site },
  });
}

function without(grants: Grant[], { site, task }: Grant): Grant[] {
  return grants.filter((held) => held.site !== site || held.task !== task);
}

export async function addGrant(wanted: Grant): Promise<void> {
  await loaded;
  const added = parse(grant, wanted, "The grant");
  const store = added.scope === "task" ? "session" : "stored";
  await changeState({ [store]: { grants: [...without(state[store].grants, added), added] } });
}

export async function removeGrant(removed: Grant): Promise<void> {
  await loaded;
  await changeState({
    stored: { grants: without(state.stored.grants, removed) },
    session: { grants: without(state.session.grants, removed) },
  });
}

export async function endTaskGrants(task: string): Promise<void> {
  await loaded;
  await changeState({ session: { grants: state.session.grants.filter((held) => held.task !== task) } });
}

onAnswer(async ({ site, task }, answer) => {
  if (answer === "task") await addGrant({ site, scope: "task", task });
  if (answer === "always") await addGrant({ site, scope: "always" });
  if (answer === "all") await addGrant({ site: ALL_SITES, scope: "always" });
});

// A question about a site is moot once it is allowed, and an approval is void once its site is not.
onPolicyChange(() => withdrawPrompts(({ kind, site, task }) => (kind === "grant") === isAllowed(site, task)));
