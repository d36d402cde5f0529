import type { Adapters } from "../adapter.ts";

export const runAdapters: Adapters = {};
