import type { Contract } from "../../rpc/contract.ts";

export const actCalls = {} satisfies Contract;
