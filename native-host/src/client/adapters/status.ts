import { hasCode } from "../../../../packages/core/src/protocol/errors.ts";
import type { Adapters } from "../adapter.ts";
import { liveHosts } from "../hosts.ts";

export const statusAdapters: Adapters = {
  async status(input, { next }) {
    try {
      return await next(input);
    } catch (thrown) {
      if (!hasCode(thrown, "ambiguous_profile")) throw thrown;
      const hosts = await liveHosts();
      const answers = await Promise.allSettled(hosts.map(({ profile_id }) => next({ ...input, profile_id })));
      const states = answers.map((answer) => (answer.status === "fulfilled" ? answer.value : undefined));
      const shown = states.find((state) => state?.enabled) ?? states.find(Boolean);
      if (!shown) throw thrown;
      const profiles = hosts.map(({ profile_id, browser }, index) => {
        const { enabled = false, execution_ready = false } = states[index] ?? {};
        return { profile_id, browser, enabled, execution_ready };
      });
      // Until the caller chooses, every other call is refused as ambiguous.
      return { ...shown, execution_ready: false, fix: `${thrown.message} ${thrown.fix}`, profiles };
    }
  },
};
