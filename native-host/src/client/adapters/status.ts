import type { Adapters } from "../adapter.ts";

export const statusAdapters: Adapters = {};
