import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { PolicyState } from "../../../packages/core/src/protocol/policy.ts";
import type { Settings } from "../../../packages/core/src/protocol/settings.ts";
import { forgetCheckedKey, lapseIfKeyChanged } from "./checked-key.ts";
import type { HostContext } from "./context.ts";

const listeners: ((state: PolicyState) => void)[] = [];
const inFlight = new Set<AbortController>();
let enabled = false;

/** Runs `listener` when the worker has linked up, and after each change of the switch, settings or readiness. */
export function onPolicyChange(listener: (state: PolicyState) => void): void {
  listeners.push(listener);
}

export function notePolicy(state: PolicyState): void {
  if (enabled && !state.enabled) for (const call of inFlight) call.abort(new JevtabError("off", "Jevtab is OFF."));
  enabled = state.enabled;
  if (!enabled) forgetCheckedKey();
  for (const listener of listeners) listener(state);
}

/** The settings, once Jevtab is ON and ready. Otherwise it throws `off`, or the error of the link that failed. */
export async function readySettings(context: Pick<HostContext, "worker">): Promise<Settings> {
  await lapseIfKeyChanged(context);
  return context.worker("ready", {});
}

/** Runs a client's call under a signal that also aborts when the user switches OFF. */
export async function untilOff<T>(signal: AbortSignal, work: (signal: AbortSignal) => T): Promise<T> {
  const call = new AbortController();
  signal.addEventListener("abort", () => call.abort(signal.reason));
  inFlight.add(call);
  try {
    return await work(call.signal);
  } finally {
    inFlight.delete(call);
  }
}
