import { useEffect, useState } from "preact/hooks";
import { type JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";

/** Each call starts a host that is down, so one that keeps failing is left alone for a while. */
const RETRY_MS = 2000;

export interface Outcome<T> {
  value?: T;
  error?: JevtabError;
  busy?: boolean;
}

function outcomeOf<T>(work: Promise<T>): Promise<Outcome<T>> {
  return work.then(
    (value) => ({ value }),
    (thrown) => ({ error: toJevtabError(thrown) }),
  );
}

/** Work that the user starts, and how its last attempt ended. */
export function useAttempt<T = unknown>(): Outcome<T> & { attempt(work: Promise<T>): Promise<Outcome<T>> } {
  const [outcome, setOutcome] = useState<Outcome<T>>({});
  async function attempt(work: Promise<T>): Promise<Outcome<T>> {
    setOutcome({ busy: true });
    const ended = await outcomeOf(work);
    setOutcome(ended);
    return ended;
  }
  return { ...outcome, attempt };
}

/** An answer that is asked for again when `inputs` change, and every `refreshMs`. The old one shows meanwhile. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  refreshMs?: number,
): Outcome<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>({ busy: true });
  useEffect(() => {
    const wanted = new AbortController();
    async function refresh(): Promise<void> {
      if (wanted.signal.aborted) return;
      const answered = await outcomeOf(ask(wanted.signal));
      if (wanted.signal.aborted) return;
      setOutcome(answered);
      if (refreshMs) setTimeout(refresh, answered.error ? RETRY_MS : refreshMs);
    }
    void refresh();
    return () => wanted.abort();
  }, inputs);
  return outcome;
}
