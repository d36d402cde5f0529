import type { Contract } from "../../../../packages/core/src/protocol/rpc/contract.ts";

export const tablePageCalls = {} satisfies Contract;
