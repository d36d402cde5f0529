import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";

const OFF = new JevtabError("off", "Jevtab is OFF.");
const offListeners: (() => void)[] = [];
let on = new AbortController();
on.abort(OFF);

/** Aborts, with the `off` error, when Jevtab goes OFF. While it is OFF, it has aborted already. */
export function whileOn(): AbortSignal {
  return on.signal;
}

/** Runs `listener` each time Jevtab goes OFF. */
export function onOff(listener: () => void): void {
  offListeners.push(listener);
}

export async function switchOn(): Promise<void> {
  if (on.signal.aborted) on = new AbortController();
}

export async function switchOff(): Promise<void> {
  on.abort(OFF);
  for (const listener of offListeners) listener();
}
