import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const readPageCalls = {} satisfies Contract;
