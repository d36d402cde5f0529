import type { Adapters } from "../adapter.ts";

export const decideAdapters: Adapters = {};
