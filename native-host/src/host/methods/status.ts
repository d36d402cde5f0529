import { ERRORS } from "../../../../packages/core/src/protocol/error-codes.ts";
import type { statusMethods } from "../../../../packages/core/src/protocol/methods/status.ts";
import type { Spending } from "../../../../packages/core/src/protocol/policy.ts";
import { VERSION } from "../../../../packages/core/src/protocol/version.ts";
import { spendingToday } from "../../ledger/ledger.ts";
import { lapseIfKeyChanged } from "../checked-key.ts";
import type { HostHandlers } from "../context.ts";
import { describeCredential } from "../links.ts";

/** Status must answer even when the ledger cannot be read. The model's link reports that. */
function readableSpending(): Spending | undefined {
  try {
    return spendingToday();
  } catch {
    return undefined;
  }
}

export const statusHandlers: HostHandlers<typeof statusMethods> = {
  async status(_, { worker, profile }) {
    await lapseIfKeyChanged({ worker });
    const { enabled, unattended, settings, activation, storage_fault } = await worker("state", {});
    const { provider, min_confidence, timeout_s, daily_cap_usd } = settings;
    return {
      status: "ok",
      enabled,
      execution_ready: activation.state === "ready",
      activation,
      provider,
      ...(await describeCredential(settings)),
      min_confidence,
      timeout_s,
      daily_cap_usd,
      spending: readableSpending(),
      unattended,
      storage_fault,
      fix: enabled ? activation.error?.fix : ERRORS.off[1],
      ...profile,
      version: VERSION,
    };
  },
};
