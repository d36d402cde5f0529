import type { Presenters } from "./presenter.ts";

export const actPresenters: Presenters = {};
