import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PageElement } from "../../../../packages/core/src/protocol/observation.ts";
import { useAnswer } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { useView } from "../shared/view.tsx";
import { Table } from "./table.tsx";

const STATES = ["checked", "selected", "expanded", "disabled", "required", "invalid"] as const;

export function ElementTable({ tab, rows }: { tab: number; rows: PageElement[] }): JSX.Element {
  const words = useView().words.panel.elements;
  const [pointed, highlight] = useState<string>();
  useAnswer(async (signal) => pointed && callWorker("highlight", { tab, ref: pointed }, { signal }), [pointed]);
  return (
    <Table caption={words.offered} columns={["ref", "role", "label"]} count={rows.length}>
      {rows.map((row) => (
        <tr
          key={row.ref}
          class="pointable"
          onPointerEnter={() => highlight(row.ref)}
          onPointerLeave={() => highlight(undefined)}
        >
          <td>
            <button
              type="button"
              aria-label={words.show(row.ref)}
              onFocus={() => highlight(row.ref)}
              onBlur={() => highlight(undefined)}
            >
              <code>{row.ref}</code>
            </button>
          </td>
          <td class="muted">{row.role}</td>
          <td>
            <bdi>{row.label}</bdi>
            <p class="small muted">
              {[row.value && `= ${row.value}`, ...STATES.filter((state) => row[state]), row.context]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </td>
        </tr>
      ))}
    </Table>
  );
}
