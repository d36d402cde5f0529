import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import type { RunRequest } from "../../../packages/core/src/protocol/run/request.ts";
import type { Run } from "../../../packages/core/src/run/run.ts";

/** Limit: how many of the latest runs can be resumed. */
const RUNS_KEPT = 16;
/** Limit: how long after its last call a run can be resumed, in milliseconds. */
const RUN_LIFE_MS = 30 * 60 * 1000;

/** A run between two calls. It holds the caller's values, so it lives in memory only, and not for long. */
export interface KeptRun extends Pick<RunRequest, "save_as" | "force" | "timeout_s"> {
  run: Run;
  task: string;
  /** The recipe that it replays, as it is stored. */
  source?: { name: string; recipe: Recipe };
}

const runs = new Map<string, { kept: KeptRun; expiry: NodeJS.Timeout }>();

function forget(id: string): void {
  clearTimeout(runs.get(id)?.expiry);
  runs.delete(id);
}

export function keep(kept: KeptRun): void {
  const { id } = kept.run;
  forget(id);
  runs.set(id, { kept, expiry: setTimeout(forget, RUN_LIFE_MS, id).unref() });
  for (const oldest of [...runs.keys()].slice(0, -RUNS_KEPT)) forget(oldest);
}

export function keptRun(id: string): KeptRun {
  const found = runs.get(id);
  if (found) return found.kept;
  throw new JevtabError("not_found", `There is no run "${id}" to resume. It has expired, or the host has restarted.`, {
    fix: "Look at the page, and start a new run from there.",
  });
}
