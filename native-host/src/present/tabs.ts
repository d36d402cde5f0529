import type { Receipt } from "../../../packages/core/src/protocol/action.ts";
import type { TabPage, TabRow } from "../../../packages/core/src/protocol/links/worker/tabs.ts";
import { oneLine } from "../../../packages/core/src/text/clip.ts";
import type { Presenters } from "./presenter.ts";

function pageLine({ tab, title, url, dialog }: TabPage): string {
  return `${tab}  ${oneLine(title)}  ${url}${dialog ? `\nA ${dialog.type} dialog is open: ${oneLine(dialog.message)}` : ""}`;
}

function rowLine(row: TabRow): string {
  const states = (["current", "claimed", "front", "asleep"] as const).filter((state) => row[state]);
  const notes = [row.task && `task ${oneLine(row.task)}`, ...states].filter(Boolean).join(", ");
  const page = row.allowed ? `${oneLine(row.title ?? "")}  ${row.url}` : `${row.host} (not allowed)`;
  return `${row.tab}  ${page}${notes && `  [${notes}]`}`;
}

function receiptLine({ at, request_id, action, execution_state, effect, error }: Receipt): string {
  return `${at}  ${oneLine(request_id)}  ${action}  ${execution_state}  ${effect ?? error ?? ""}`;
}

function closedLine({ closed }: { closed: string[] }): string {
  return `Closed ${closed.join(", ") || "no tab"}.`;
}

export const tabsPresenters: Presenters = {
  open: { terminal: pageLine },
  claim: { terminal: pageLine },
  show: { terminal: pageLine },
  close: { terminal: closedLine },
  tabs: {
    terminal: ({ tabs, receipts = [] }) =>
      [...tabs.map(rowLine), ...receipts.map(receiptLine)].join("\n") || "No tabs.",
  },
  finish: {
    terminal: (finished) =>
      [closedLine(finished), ...finished.left_open.map(({ tab, reason }) => `Left ${tab} open (${reason}).`)].join(
        "\n",
      ),
  },
};
