import type { JSX } from "preact";
import type { Odds } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { Bar } from "../shared/bar.tsx";
import { percent } from "../shared/format.ts";

export function OddsList({ heading, odds }: { heading: string; odds: Odds[] | undefined }): JSX.Element | null {
  if (!odds?.length) return null;
  return (
    <ol class="odds" aria-label={heading}>
      {odds.map(({ label, probability }, rank) => (
        <li key={rank}>
          <bdi class="clipped" title={label}>
            {label}
          </bdi>
          <Bar fraction={probability} />
          <span>{percent(probability)}</span>
        </li>
      ))}
    </ol>
  );
}
