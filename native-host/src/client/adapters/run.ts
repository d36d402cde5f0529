import { hasCode } from "../../../../packages/core/src/protocol/errors.ts";
import type { Adapters } from "../adapter.ts";

export const runAdapters: Adapters = {
  run: (input, { next }) =>
    next(input).catch(async (thrown) => {
      // The host would have said what is wrong with the call. Without one, that is still the first thing to tell.
      if (hasCode(thrown, "no_browser")) await (await import("../../run/preflight.ts")).preflightAlone(input);
      throw thrown;
    }),
};
