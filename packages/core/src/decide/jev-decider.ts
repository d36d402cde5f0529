import type { JevClient } from "../jev/questions.ts";
import { type Part, tournament } from "../jev/tournament.ts";
import { Tally } from "../jev/usage.ts";
import { hasCode } from "../protocol/errors.ts";
import { MAX_DESCRIPTION } from "../protocol/supplied.ts";
import { clip } from "../text/clip.ts";
import { stopwatch } from "../time.ts";
import type { Accounting, Assessment, Choice, Choosing, Decider, Finding, Page, Situation } from "./decider.ts";
import { ABSTAIN } from "./decider.ts";
import { decideWithJev } from "./jev-decision.ts";
import { CHOOSE, COMPLETE } from "./questions.ts";
import { keyFor, stateOf } from "./state.ts";

type Asked = Pick<Choosing, "page" | "state"> & Pick<Situation, "widen">;
type Work<Input, Found> = (jev: JevClient, input: Input, signal: AbortSignal | undefined) => Promise<Found>;

/** Beside options or a yes/no, a table is only background. */
const BACKGROUND_ROWS = 120;
const FIREWALL_NOTE = "The firewall in front of Jev refused the page's text, so Jev was asked without it.";

function withoutProse<Input extends Asked>(input: Input): Input | undefined {
  const { page, state, widen } = input;
  const muted = (shown: Page): Page => ({ ...shown, text: "" });
  if (page?.text) return { ...input, page: muted(page), widen: widen && (async () => muted(await widen())) };
  if (typeof state === "object" && "text" in state) return { ...input, state: { ...state, text: undefined } };
  return undefined;
}

function background(brief: Choosing | Situation, part: Part): object {
  return stateOf(brief, brief.page?.elements.slice(0, BACKGROUND_ROWS) ?? [], part);
}

const choose: Work<Choosing, Finding<Choice>> = async (jev, choosing, signal) => {
  const keyed = choosing.options.map((option, place) => ({
    ...option,
    key: keyFor(option.id, place + 1),
  }));
  const { winner, confidence, none, ranking } = await tournament(
    jev,
    {
      options: keyed,
      key: ({ key }) => key,
      describe: ({ description }) => clip(description, MAX_DESCRIPTION),
      instructions: CHOOSE,
      noneKey: ABSTAIN,
      none: "None of these fits",
      state: (_, part) => ({ ...background(choosing, part), observation: choosing.state }),
    },
    signal,
  );
  const probabilities = Object.fromEntries(ranking.map(({ option, probability }) => [option.id, probability]));
  return { id: winner?.id, confidence, probabilities: { [ABSTAIN]: none, ...probabilities } };
};

const assess: Work<Situation, Finding<Assessment>> = async (jev, situation, signal) => {
  const state = background(situation, { index: 0, count: 1 });
  const { answers } = await jev.ask({ state, questions: { complete: COMPLETE } }, signal);
  return { complete: answers.complete.noul };
};

/** The `jev` provider. */
export function jevDecider(client: JevClient): Decider {
  function accounted<Input extends Asked, Found extends { note?: string }>(work: Work<Input, Found>) {
    return async (input: Input, signal?: AbortSignal): Promise<Found & Accounting> => {
      const elapsed = stopwatch();
      const jev = new Tally(client);
      const found = await work(jev, input, signal).catch(async (thrown) => {
        const plain = hasCode(thrown, "model_firewall") && withoutProse(input);
        if (!plain) throw thrown;
        const again = await work(jev, plain, signal);
        return { ...again, note: [FIREWALL_NOTE, again.note].filter(Boolean).join(" ") };
      });
      return { ...found, provider: "jev", model: jev.model, usage: jev.usage, timing_ms: elapsed(), sent: jev.sent };
    };
  }
  return { provider: "jev", decide: accounted(decideWithJev), choose: accounted(choose), assess: accounted(assess) };
}
