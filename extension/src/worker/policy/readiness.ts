import { fromFailure, JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { type Activation, type Link, type LinkName, linkName } from "../../../../packages/core/src/protocol/policy.ts";
import type { Settings } from "../../../../packages/core/src/protocol/settings.ts";
import { abortable, stopwatch } from "../../../../packages/core/src/time.ts";
import { callHost } from "../host-link.ts";
import { checkPageLink } from "./page-link.ts";
import { currentSettings } from "./settings.ts";
import { announceChange, onPolicyChange } from "./state.ts";
import { whileOn } from "./switch.ts";

/** Limit: how long readiness holds before it is checked again, in minutes. */
const HOLDS_MINUTES = 60;
const LAPSE_ALARM = "readiness";
const UNVERIFIED: Activation = { state: "unverified", stage: null, checked_at: null, links: [] };

let activation = UNVERIFIED;
let latest = { stop: new AbortController(), done: Promise.resolve() };
let premises: string | undefined;

export function currentActivation(): Activation {
  return activation;
}

function show(next: Activation): void {
  activation = next;
  announceChange();
}

/** Lets readiness lapse and, while ON, checks each link again. */
export function checkReadiness(): Promise<void> {
  latest.stop.abort();
  const stop = new AbortController();
  latest = { stop, done: whileOn().aborted ? Promise.resolve(show(UNVERIFIED)) : checkLinks(stop.signal) };
  return latest.done;
}

async function checkLinks(signal: AbortSignal): Promise<void> {
  let links: Link[] = [];
  for (const name of linkName.options) {
    show({ state: "checking", stage: name, checked_at: null, links });
    const link = await checkLink(name, signal);
    if (signal.aborted) return;
    links = [...links, link];
    // One agent's broken registration is shown with its fix, but must not stop the others.
    if (link.error && name !== "agent") return conclude(links, link);
  }
  conclude(links);
}

function conclude(links: Link[], failed?: Link): void {
  const checked_at = new Date().toISOString();
  show({ state: failed ? "failed" : "ready", stage: failed?.name ?? null, checked_at, links, error: failed?.error });
  void chrome.alarms.create(LAPSE_ALARM, { delayInMinutes: HOLDS_MINUTES });
}

async function checkLink(name: LinkName, signal: AbortSignal): Promise<Link> {
  const elapsed = stopwatch();
  try {
    const found =
      name === "page"
        ? await checkPageLink()
        : await callHost("check_link", { name, settings: currentSettings() }, { signal });
    return { name, ...found, latency_ms: found.status === "passed" ? elapsed() : undefined };
  } catch (thrown) {
    return failedLink(name, thrown);
  }
}

function failedLink(name: LinkName, thrown: unknown): Link {
  const { error } = toJevtabError(thrown).toJSON();
  return { name, status: "failed", detail: error.message, error };
}

/** The host has gone. Nothing is asked of it here: the link has its own pace of retries, and checks when it is back. */
export function noteHostLost(error: JevtabError): void {
  if (whileOn().aborted) return;
  latest.stop.abort();
  const link = failedLink("host", error);
  conclude([link], link);
}

/** The settings, once readiness holds. A check that had failed is made again, since its cause may be gone. */
export async function whenReady(signal: AbortSignal): Promise<Settings> {
  if (activation.state === "failed") void checkReadiness();
  while (activation.state === "checking") await abortable(latest.done, signal);
  whileOn().throwIfAborted();
  if (activation.state === "ready") return currentSettings();
  throw activation.error
    ? fromFailure({ error: activation.error })
    : new JevtabError("not_ready", "Jevtab is not ready.");
}

onPolicyChange(() => {
  const now = whileOn().aborted ? undefined : JSON.stringify({ ...currentSettings(), language: undefined });
  if (now === premises) return;
  premises = now;
  void checkReadiness();
});

chrome.alarms.onAlarm.addListener(({ name }) => {
  if (name === LAPSE_ALARM) void checkReadiness();
});
