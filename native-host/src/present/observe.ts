import type { Presenters } from "./presenter.ts";

export const observePresenters: Presenters = {};
