import type { Choice, Page, Situation } from "../../../../packages/core/src/decide/decider.ts";
import {
  askSystemOne,
  choiceOutput,
  choosingOf,
  decisionOutput,
  stepOutput,
  suppliedSituation,
  validationOutput,
} from "../../../../packages/core/src/decide/tools.ts";
import { JevtabError, toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { TimelineNote } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import type { decideMethods } from "../../../../packages/core/src/protocol/methods/decide.ts";
import type { Arguments } from "../../../../packages/core/src/protocol/methods/index.ts";
import { MAX_ITEMS } from "../../../../packages/core/src/table/limits.ts";
import { stopwatch } from "../../../../packages/core/src/time.ts";
import { hostModel } from "../../jev/host-model.ts";
import { costNote, noteOf } from "../../jev/note.ts";
import { record } from "../../timeline/timeline.ts";
import { type HostContext, type HostHandlers, placeOf } from "../context.ts";
import { readySettings } from "../policy.ts";

/** Puts a question to the model on the panel's timeline, with its answer or its failure. */
async function recorded<Result>(
  note: TimelineNote,
  asking: Promise<Result>,
  describe: (result: Result) => Partial<TimelineNote>,
): Promise<Result> {
  const amend = record(note);
  try {
    const result = await asking;
    amend(describe(result));
    return result;
  } catch (thrown) {
    const { code, message } = toJevtabError(thrown);
    amend({ error: { code, message } });
    throw thrown;
  }
}

async function liveSituation(input: Arguments<"decide">, context: HostContext): Promise<Situation & { tab: string }> {
  const { goal, history, scope } = input;
  const look = { ...placeOf(input, context), max_items: MAX_ITEMS, selectors: context.via !== "mcp" };
  const seen = await context.worker("observe", { ...look, scope, shortlist: scope === "page" ? undefined : goal });
  const { tab, dialog } = seen;
  if (dialog) throw new JevtabError("dialog_open", `A ${dialog.type} dialog is open.`, { details: { dialog } });
  const widen = (): Promise<Page> => context.worker("observe", { ...look, tab, scope: "page" });
  return { goal, history, tab, page: seen, widen: scope === "page" ? undefined : widen };
}

async function choose(method: string, input: Arguments<"choose">, context: HostContext): Promise<Choice> {
  const choosing = choosingOf(input);
  const { decider } = await hostModel(context, input);
  return recorded({ method, task: context.task, goal: input.goal }, decider.choose(choosing, context.signal), noteOf);
}

export const decideHandlers: HostHandlers<typeof decideMethods> = {
  async decide(input, context) {
    const supplied = input.observation === undefined ? undefined : suppliedSituation(input);
    const { decider } = await hostModel(context, input);
    const elapsed = stopwatch();
    const situation: Situation & { tab?: string } = supplied ?? (await liveSituation(input, context));
    const { goal, page, tab } = situation;
    const note = {
      method: "decide",
      task: placeOf(input, context).task,
      goal,
      url: page.url,
      timing: { observe_ms: elapsed() },
    };
    return { ...decisionOutput(await recorded(note, decider.decide(situation, context.signal), noteOf), page), tab };
  },
  choose: async (input, context) => choiceOutput(await choose("choose", input, context), input.candidates),
  async step(input, context) {
    const choice = await choose("step", input, context);
    // The user may have raised the threshold, or switched OFF, while the model was deciding.
    const { min_confidence } = await readySettings(context);
    return stepOutput(choice, input.candidates, Math.max(min_confidence, input.min_confidence ?? 0));
  },
  validate: validationOutput,
  async systemOne(input, context) {
    const { jev } = await hostModel(context, input);
    const { sent: _, ...output } = await recorded(
      { method: "system_one", task: context.task },
      askSystemOne(jev, input, context.signal),
      costNote,
    );
    return output;
  },
};
