import type { RunResult, RunStep } from "../../../packages/core/src/protocol/run/result.ts";
import type { StepDetail } from "../../../packages/core/src/run/course.ts";
import { nameOf } from "../../../packages/core/src/run/words.ts";
import { noteOf } from "../jev/note.ts";
import { record } from "../timeline/timeline.ts";

/** Shows one call's steps in the diagnostics panel, and on the last of them how the call ended. */
export function timelineOf(task: string) {
  let amend: ReturnType<typeof record> | undefined;
  return {
    onStep(step: RunStep, { goal, url, effect, decided }: StepDetail): void {
      const { operation, role, label = "", confidence, timing, usage, executed, execution_state } = step;
      amend = record({
        ...(decided && noteOf(decided)),
        method: "run",
        task,
        goal,
        url,
        operation,
        target: role && nameOf({ role, label }),
        confidence: confidence ?? undefined,
        effect: executed ? effect : undefined,
        outcome: execution_state === "unconfirmed" ? execution_state : undefined,
        timing,
        tokens: usage.input_tokens || undefined,
      });
    },
    onEnd({ status: outcome, code, reason: message, url }: RunResult): void {
      const note = { outcome, error: code ? { code, message } : undefined };
      if (amend) amend(note);
      else record({ method: "run", task, url, ...note });
    },
  };
}
