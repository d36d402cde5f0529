import type { Presenters } from "./presenter.ts";

export const readPresenters: Presenters = {};
