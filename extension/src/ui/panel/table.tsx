import type { ComponentChildren, JSX } from "preact";
import type { Words } from "../../locales/en.ts";
import { useView } from "../shared/view.tsx";

interface Props {
  caption: string;
  columns: (keyof Words["panel"]["elements"]["columns"])[];
  count: number;
  children: ComponentChildren;
}

export function Table({ caption, columns, count, children }: Props): JSX.Element {
  const words = useView().words.panel.elements;
  return (
    <details open class="listing">
      <summary>
        {caption} <span class="chip">{count}</span>
      </summary>
      {count === 0 ? (
        <p class="muted">{words.none}</p>
      ) : (
        <table aria-label={caption}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col" class={column}>
                  {words.columns[column]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      )}
    </details>
  );
}
