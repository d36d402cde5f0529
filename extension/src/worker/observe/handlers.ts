import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { observeCalls } from "../../../../packages/core/src/protocol/links/worker/observe.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const observeHandlers: Handlers<typeof observeCalls> = {
  observe: () => {
    throw new JevtabError("internal", "Observing is not built yet.");
  },
};
