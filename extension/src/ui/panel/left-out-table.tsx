import type { JSX } from "preact";
import type { LeftOutControl } from "../../links/page/table.ts";
import { useView } from "../shared/view.tsx";
import { Table } from "./table.tsx";

export function LeftOutTable({ rows }: { rows: LeftOutControl[] }): JSX.Element {
  const words = useView().words.panel.elements;
  return (
    <Table caption={words.leftOut} columns={["role", "label", "reason"]} count={rows.length}>
      {rows.map(({ role, label, reason }, index) => (
        <tr key={index}>
          <td class="muted">{role}</td>
          <td>
            <bdi>{label}</bdi>
          </td>
          <td>
            <span class="chip">{words.reasons[reason]}</span>
          </td>
        </tr>
      ))}
    </Table>
  );
}
