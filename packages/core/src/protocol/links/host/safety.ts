import type { Contract } from "../../rpc/contract.ts";

export const safetyCalls = {} satisfies Contract;
