import type { safetyCalls } from "../../../../packages/core/src/protocol/links/host/safety.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { onSwitch } from "../../../../scripts/install/hooks.ts";
import { spendingToday } from "../../ledger/ledger.ts";
import { currentScrubber, scrubbed } from "../../secrets/guard.ts";
import { lapseIfKeyChanged } from "../checked-key.ts";
import type { LinkContext } from "../context.ts";
import { describeCredential, LINK_CHECKS } from "../links.ts";
import { notePolicy, onPolicyChange } from "../policy.ts";

onPolicyChange(({ enabled }) => void onSwitch(enabled));

export const safetyHandlers: Handlers<typeof safetyCalls, LinkContext> = {
  policy_changed(state) {
    notePolicy(state);
    return {};
  },
  check_link: ({ name, settings }, { signal }) => LINK_CHECKS[name](settings, signal),
  async credential(_, context) {
    await lapseIfKeyChanged(context);
    return describeCredential((await context.worker("state", {})).settings);
  },
  spending: spendingToday,
  has_secrets: async () => (await currentScrubber()) !== undefined,
  find_secrets: async ({ pieces }) => (await currentScrubber())?.touched(pieces) ?? [],
  scrub: async ({ value }) => ({ value: await scrubbed(value) }),
};
