import type { Presenters } from "./presenter.ts";

export const runPresenters: Presenters = {};
