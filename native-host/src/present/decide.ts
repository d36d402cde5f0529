import type { Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { Presenters } from "./presenter.ts";

function choiceLines({ choice_id, candidate, confidence, model, timing_ms, note }: Output<"choose">): string[] {
  const described = candidate.description ? `${choice_id}: ${candidate.description}` : choice_id;
  return [described, `Confidence ${confidence}, by ${model} in ${timing_ms} ms.`, ...(note ? [note] : [])];
}

export const decidePresenters: Presenters = {
  decide: {
    // An agent gets the leading targets in words, in place of the whole table.
    mcp({ elements, target, ...decision }) {
      const rivals = elements.filter(({ index, ref }) => index in decision.target_probabilities && ref !== target?.ref);
      const brief = ({ index, ref, role, label, context }: (typeof elements)[number]): object => ({
        index,
        ref,
        role,
        label,
        context,
      });
      return JSON.stringify({
        ...decision,
        target: target && { ...target, rect: undefined },
        elements: [...(target ? [target] : []), ...rivals].map(brief),
      });
    },
  },
  choose: { terminal: (output) => choiceLines(output).join("\n") },
  step: {
    terminal({ execute, reason, suggested_choice_id, ...output }) {
      const verdict = execute.should_execute
        ? `Execute ${execute.tool ?? "it"} ${JSON.stringify(execute.arguments)}`
        : "Execute nothing.";
      return [
        ...choiceLines(output),
        ...(reason ? [`${reason} The suggestion was ${suggested_choice_id}.`] : []),
        verdict,
      ].join("\n");
    },
  },
  validate: { terminal: ({ candidate }) => `${candidate.id} is a candidate.` },
};
