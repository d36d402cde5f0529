import type { Adapters } from "../adapter.ts";

export const actAdapters: Adapters = {};
