import type { Adapters } from "../adapter.ts";

export const readAdapters: Adapters = {};
