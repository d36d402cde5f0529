import type { Contract } from "../../rpc/contract.ts";

export const readCalls = {} satisfies Contract;
