import type { Presenters } from "./presenter.ts";

export const tabsPresenters: Presenters = {};
