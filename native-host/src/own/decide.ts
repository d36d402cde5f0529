import {
  askSystemOne,
  choiceOutput,
  choosingOf,
  decisionOutput,
  stepOutput,
  suppliedSituation,
  validationOutput,
} from "../../../packages/core/src/decide/tools.ts";
import type { decideMethods } from "../../../packages/core/src/protocol/methods/decide.ts";
import { DEFAULTS, ownModel } from "../jev/model.ts";
import type { OwnHandlers } from "./context.ts";

export const decideHandlers: OwnHandlers<typeof decideMethods> = {
  async decide(input, { signal }) {
    const situation = suppliedSituation(input);
    return decisionOutput(await ownModel(input).decider.decide(situation, signal), situation.page);
  },
  async choose(input, { signal }) {
    return choiceOutput(await ownModel(input).decider.choose(choosingOf(input), signal), input.candidates);
  },
  async step(input, { signal }) {
    const choice = await ownModel(input).decider.choose(choosingOf(input), signal);
    return stepOutput(choice, input.candidates, input.min_confidence ?? DEFAULTS.min_confidence);
  },
  validate: validationOutput,
  async systemOne(input, { signal }) {
    const { sent: _, ...output } = await askSystemOne(ownModel(input).jev, input, signal);
    return output;
  },
};
