import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../../packages/core/src/protocol/parse.ts";
import { grant } from "../../../../packages/core/src/protocol/policy.ts";
import { changeState, loaded, onPolicyChange, state, storageFault } from "./state.ts";

const offListeners: (() => void)[] = [];
let on = new AbortController();
on.abort(offError());

function offError(): JevtabError {
  return new JevtabError("off", `Jevtab is OFF. ${storageFault() ?? ""}`.trim());
}

onPolicyChange(() => {
  const wasOn = !on.signal.aborted;
  const isOn = state.stored.enabled || state.session.enabled === true;
  if (!wasOn) on = new AbortController();
  if (isOn) return;
  on.abort(offError());
  if (wasOn) for (const listener of offListeners) listener();
});

/** Aborts, with the `off` error, when Jevtab goes OFF. While it is OFF, it has aborted already. */
export function whileOn(): AbortSignal {
  return on.signal;
}

/** Runs `listener` each time Jevtab goes OFF. */
export function onOff(listener: () => void): void {
  offListeners.push(listener);
}

/** `site` is the one that the switch names. It is allowed until the next OFF. */
export async function switchOn(site?: string): Promise<void> {
  await loaded;
  const isNew = site !== undefined && !state.stored.grants.some((held) => held.site === site);
  const added = isNew ? [parse(grant, { site, scope: "until_off" }, "The site")] : [];
  await changeState({ stored: { enabled: true, fault: undefined, grants: [...state.stored.grants, ...added] } });
}

export async function switchOff(): Promise<void> {
  await loaded;
  await changeState({
    stored: { enabled: false, grants: state.stored.grants.filter(({ scope }) => scope === "always") },
    session: { enabled: false, grants: [] },
  });
}
