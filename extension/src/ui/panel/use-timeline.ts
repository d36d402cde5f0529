import { useRef } from "preact/hooks";
import type { TimelineEntry } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { type Outcome, useAnswer } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";

/** The pause after each answer. A fast run's steps arrive in batches, so that watching it does not slow it. */
const PAUSE_MS = 250;

/** The host's timeline, newest first, kept up to date by a call that answers at the next change. */
export function useTimeline(): Outcome<TimelineEntry[]> {
  const known = useRef<{ revision: number; entries: TimelineEntry[] } | undefined>(undefined);
  async function next(signal: AbortSignal): Promise<TimelineEntry[]> {
    const before = known.current;
    // After a failure the host may be a new one, which counts its revisions from the start.
    known.current = undefined;
    const { revision, first, entries } = await callWorker("timeline", { after: before?.revision }, { signal });
    const byId = new Map([...(before?.entries ?? []), ...entries].map((entry) => [entry.id, entry]));
    known.current = { revision, entries: [...byId.values()].filter(({ id }) => id >= first) };
    return known.current.entries.toReversed();
  }
  return useAnswer(next, [], PAUSE_MS);
}
