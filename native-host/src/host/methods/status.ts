import type { statusMethods } from "../../../../packages/core/src/protocol/methods/status.ts";
import type { HostHandlers } from "../context.ts";

export const statusHandlers: HostHandlers<typeof statusMethods> = {
  async status(_, { worker }) {
    const { enabled } = await worker("state", {});
    return { status: "ok", enabled, execution_ready: enabled, activation: { state: enabled ? "ready" : "unverified" } };
  },
};
