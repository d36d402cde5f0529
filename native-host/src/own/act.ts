import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { actMethods } from "../../../packages/core/src/protocol/methods/act.ts";
import { KEPT_HOURS, readReceipt, receiptPath } from "../receipts/store.ts";
import type { OwnHandlers } from "./context.ts";

export const actHandlers: OwnHandlers<typeof actMethods> = {
  async receipt({ id }) {
    const record = await readReceipt(receiptPath(id));
    if (record) return { status: "ok", ...record.receipt };
    throw new JevtabError("not_found", `No action with this request id has begun in the last ${KEPT_HOURS} hours.`, {
      fix: "Check the id. If it is right, the action can be sent again.",
      details: { execution_state: "not_started" },
    });
  },
};
