import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";
import type { Spending } from "../../../packages/core/src/protocol/policy.ts";
import { statePath } from "../store/home.ts";

// One file a day, one line a request. Processes only ever append whole lines, so they share it without a lock, and
// each reads only what has been added since it last looked.

const entry = z.object({
  version: z.literal(1),
  input_tokens: z.number().min(0),
  output_tokens: z.number().min(0),
  cost_usd: z.number().min(0),
});
type Cost = Omit<z.infer<typeof entry>, "version">;

let tally: { path: string; offset: number; spent: Spending } | undefined;
const inFlight = new Set<{ estimateUsd: number }>();

/** The user's own calendar day, as YYYY-MM-DD. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function pathOf(day: string): string {
  return statePath("ledger", `${day}.jsonl`);
}

function guarded<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw new JevtabError("storage_failed", `The ledger ${path} cannot be kept. ${messageOf(thrown)}`);
  }
}

export function recordSpending({ input_tokens, output_tokens, cost_usd }: Cost): void {
  const path = pathOf(today());
  const line = JSON.stringify({ version: 1, at: new Date().toISOString(), input_tokens, output_tokens, cost_usd });
  guarded(path, () => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    appendFileSync(path, `${line}\n`, { mode: 0o600 });
  });
}

function readRange(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(end - start);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}

function costsIn(lines: string): Cost[] {
  // A write that was cut short leaves half an entry, which must not hide the whole one after it.
  return (lines.match(/\{[^{}\n]*\}/g) ?? []).flatMap((line) => {
    try {
      return [entry.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/** What every process with this state folder has spent today. */
export function spendingToday(): Spending {
  const day = today();
  const path = pathOf(day);
  const size = guarded(path, () => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  if (tally?.path !== path || size < tally.offset) {
    tally = { path, offset: 0, spent: { day, requests: 0, input_tokens: 0, output_tokens: 0, cost_usd: 0 } };
  }
  const { offset, spent } = tally;
  if (size > offset) {
    const added = guarded(path, () => readRange(path, offset, size));
    const whole = added.lastIndexOf("\n") + 1;
    tally.offset += whole;
    for (const cost of costsIn(added.toString("utf8", 0, whole))) {
      spent.requests += 1;
      spent.input_tokens += cost.input_tokens;
      spent.output_tokens += cost.output_tokens;
      spent.cost_usd += cost.cost_usd;
    }
  }
  return { ...spent };
}

/**
 * Counts a request's estimated cost toward the cap until the function that it returns is called. It throws `daily_cap`
 * if that cost, with today's spending and this process's other requests in flight, would pass the cap.
 */
export function reserveUnderCap(capUsd: number, estimateUsd: number): () => void {
  const spent = spendingToday().cost_usd;
  const committed = [...inFlight].reduce((sum, request) => sum + request.estimateUsd, spent);
  if (committed >= capUsd || committed + estimateUsd > capUsd) {
    const more = inFlight.size > 0 ? ", and more is in flight" : "";
    throw new JevtabError(
      "daily_cap",
      `The daily cap of $${capUsd} is reached: $${spent.toFixed(4)} was spent today${more}.`,
    );
  }
  const request = { estimateUsd };
  inFlight.add(request);
  return () => void inFlight.delete(request);
}
