import { renderTable } from "../../../packages/core/src/table/render.ts";
import type { Presenters } from "./presenter.ts";

export const observePresenters: Presenters = {
  observe: {
    terminal: renderTable,
    mcp(observation, shown, { query, scope, max_items }) {
      // An action answers with the viewport's table, so only such a table can be the base of a difference.
      if (query || scope === "page" || max_items) shown.delete(observation.tab);
      else shown.set(observation.tab, observation);
      return renderTable(observation);
    },
  },
};
