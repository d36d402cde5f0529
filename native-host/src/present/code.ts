import type { Presenters } from "./presenter.ts";

export const codePresenters: Presenters = {};
