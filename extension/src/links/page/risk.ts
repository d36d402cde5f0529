import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const riskPageCalls = {} satisfies Contract;
