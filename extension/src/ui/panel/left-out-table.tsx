import type { JSX } from "preact";
import { useView } from "../shared/view.tsx";
import { Table } from "./table.tsx";

export function LeftOutTable({ rows }: { rows: { role: string; label: string; reason: string }[] }): JSX.Element {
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
            <span class="chip">{words.reasons[reason] ?? reason}</span>
          </td>
        </tr>
      ))}
    </Table>
  );
}
