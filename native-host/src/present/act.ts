import type { ActResult } from "../../../packages/core/src/protocol/action.ts";
import type { Observation } from "../../../packages/core/src/protocol/observation.ts";
import { renderChange } from "../../../packages/core/src/table/diff.ts";
import { renderTable } from "../../../packages/core/src/table/render.ts";
import type { Presenters, ShownTables } from "./presenter.ts";

/** `execution_state=confirmed effect=dom tab=412 value="x"`. Whatever comes from the page is quoted. */
function headline({ status: _, execution_state, effect, tab, observation, dialog, ...rest }: ActResult): string {
  const details = Object.entries({ ...rest, dialog: observation?.dialog ? undefined : dialog })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
  return `execution_state=${execution_state} effect=${effect} tab=${tab}${details.join("")}`;
}

function changeSince(shown: ShownTables, observation: Observation): string {
  const change = renderChange(shown.get(observation.tab), observation);
  shown.delete(observation.tab);
  shown.set(observation.tab, observation);
  return change;
}

export const actPresenters: Presenters = {
  act: {
    terminal: (result) =>
      [headline(result), ...(result.observation ? [renderTable(result.observation)] : [])].join("\n"),
    mcp: (result, shown) =>
      [headline(result), ...(result.observation ? [changeSince(shown, result.observation)] : [])].join("\n"),
  },
  screenshot: {
    terminal: ({ out, area }) =>
      out
        ? `Wrote ${out} (${area.width}×${area.height}).`
        : "Name a file for the picture with --out, or add --json for base64.",
    mcp({ data = "", tab, area, observation }, shown) {
      const caption = `tab=${tab} ${area.width}×${area.height} at ${area.x},${area.y}`;
      const text = observation ? `${caption}\n${changeSince(shown, observation)}` : caption;
      return [
        { type: "image", data, mimeType: "image/png" },
        { type: "text", text },
      ];
    },
  },
};
