import { actPresenters } from "./act.ts";
import { codePresenters } from "./code.ts";
import { decidePresenters } from "./decide.ts";
import { observePresenters } from "./observe.ts";
import type { Presenters } from "./presenter.ts";
import { readPresenters } from "./read.ts";
import { runPresenters } from "./run.ts";
import { statusPresenters } from "./status.ts";
import { tabsPresenters } from "./tabs.ts";

export const presenters: Presenters = {
  ...statusPresenters,
  ...tabsPresenters,
  ...observePresenters,
  ...decidePresenters,
  ...actPresenters,
  ...runPresenters,
  ...readPresenters,
  ...codePresenters,
};
