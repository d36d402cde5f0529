import type * as z from "zod";
import type { Choice, Decider, Decision } from "../../../packages/core/src/decide/decider.ts";
import { suppliedPage } from "../../../packages/core/src/decide/snapshot.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { panelCalls, TimelineNote } from "../../../packages/core/src/protocol/links/host/panel.ts";
import { MAX_ITEMS } from "../../../packages/core/src/table/limits.ts";
import { stopwatch } from "../../../packages/core/src/time.ts";
import type { LinkContext } from "../host/context.ts";
import { modelUnder } from "../jev/model.ts";
import { noteOf } from "../jev/note.ts";
import { bounded } from "./timeline.ts";

type Trial = z.output<typeof panelCalls.try_goal.input>;

/** The playground's decision. Nothing here can act on a page. */
export async function tryGoal(trial: Trial, { worker, signal }: LinkContext): Promise<TimelineNote> {
  const { goal, place, pasted = "", provider, settings } = trial;
  const { decider } = modelUnder({ ...settings, provider });
  const heading = { method: "playground", task: "", goal };
  if (!place) return bounded({ ...heading, ...noteOf(await decideOnPasted(decider, goal, pasted, signal)) });
  const elapsed = stopwatch();
  const page = await worker("observe", { ...place, shortlist: goal, max_items: MAX_ITEMS });
  const observe_ms = elapsed();
  const widen = () => worker("observe", { ...place, scope: "page", max_items: MAX_ITEMS });
  const note = noteOf(await decider.decide({ goal, page, widen }, signal));
  return bounded({ ...heading, ...note, timing: { ...note.timing, observe_ms } });
}

function decideOnPasted(
  decider: Decider,
  goal: string,
  pasted: string,
  signal: AbortSignal,
): Promise<Decision | Choice> {
  if (/^\s*(\[\s*)?\{/.test(pasted)) return decider.decide({ goal, page: suppliedPage(tableIn(pasted)) }, signal);
  const lines = new Set(pasted.split("\n").flatMap((line) => line.trim() || []));
  if (lines.size === 0) throw new JevtabError("bad_input", "There are no candidates.", { fix: "Write one a line." });
  return decider.choose({ goal, options: [...lines].map((line) => ({ id: line, description: line })) }, signal);
}

function tableIn(pasted: string): unknown {
  try {
    return JSON.parse(pasted.trim());
  } catch {
    throw new JevtabError("bad_observation", "The pasted table is not valid JSON.");
  }
}
