import type { Presenters } from "./presenter.ts";

export const decidePresenters: Presenters = {};
