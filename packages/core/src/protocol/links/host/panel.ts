import type { Contract } from "../../rpc/contract.ts";

export const panelCalls = {} satisfies Contract;
