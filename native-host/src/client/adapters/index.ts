import type { Adapters } from "../adapter.ts";
import { actAdapters } from "./act.ts";
import { decideAdapters } from "./decide.ts";
import { readAdapters } from "./read.ts";
import { runAdapters } from "./run.ts";
import { statusAdapters } from "./status.ts";

export const adapters: Adapters = {
  ...statusAdapters,
  ...decideAdapters,
  ...actAdapters,
  ...runAdapters,
  ...readAdapters,
};
