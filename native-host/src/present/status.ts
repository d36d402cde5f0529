import type { Presenters } from "./presenter.ts";

export const statusPresenters: Presenters = {};
