import type { Contract } from "../../rpc/contract.ts";

export const tabCalls = {} satisfies Contract;
