import { toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { actMethods } from "../../../../packages/core/src/protocol/methods/act.ts";
import { stopwatch } from "../../../../packages/core/src/time.ts";
import { performAction } from "../../act/perform.ts";
import { record } from "../../timeline/timeline.ts";
import { type HostHandlers, placeOf } from "../context.ts";

export const actHandlers: HostHandlers<typeof actMethods> = {
  async act(input, context) {
    const elapsed = stopwatch();
    const note = { method: "act", task: placeOf(input, context).task, operation: input.action, target: input.ref };
    try {
      const result = await performAction(input, context, { observe: { selectors: context.via !== "mcp" } });
      record({ ...note, effect: result.effect, url: result.observation?.url, timing: { act_ms: elapsed() } });
      return result;
    } catch (thrown) {
      // The message may quote what was typed.
      const { code, fix, details } = toJevtabError(thrown);
      record({ ...note, outcome: String(details.execution_state), error: { code, message: fix } });
      throw thrown;
    }
  },

  screenshot: (input, context) => context.worker("screenshot", { ...input, ...placeOf(input, context) }),
};
