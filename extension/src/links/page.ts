import { actPageCalls } from "./page/act.ts";
import { readPageCalls } from "./page/read.ts";
import { riskPageCalls } from "./page/risk.ts";
import { tablePageCalls } from "./page/table.ts";

/**
 * What the worker may ask of a frame's content script. The worker validates every reply, since the content script is
 * untrusted. The content script imports only the types, which keeps zod out of every page.
 */
export const pageContract = { ...tablePageCalls, ...actPageCalls, ...riskPageCalls, ...readPageCalls };
export type PageContract = typeof pageContract;
