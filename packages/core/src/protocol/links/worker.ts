import { actCalls } from "./worker/act.ts";
import { observeCalls } from "./worker/observe.ts";
import { policyCalls } from "./worker/policy.ts";
import { readCalls } from "./worker/read.ts";
import { tabCalls } from "./worker/tabs.ts";

/** What the host may ask of the service worker. */
export const workerContract = { ...policyCalls, ...tabCalls, ...observeCalls, ...actCalls, ...readCalls };
export type WorkerContract = typeof workerContract;
