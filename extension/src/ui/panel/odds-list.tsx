import type { JSX } from "preact";
import type { TimelineNote } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { Bar } from "../shared/bar.tsx";
import { percent } from "../shared/format.ts";
import { useView } from "../shared/view.tsx";

const OPERATIONS_SHOWN = 3;

export function OddsList({
  candidates = [],
  operations = [],
}: Pick<TimelineNote, "candidates" | "operations">): JSX.Element | null {
  const words = useView().words.panel.timeline;
  const likely = operations
    .slice(0, OPERATIONS_SHOWN)
    .map(({ label, probability }) => `${label} ${percent(probability)}`);
  if (candidates.length === 0 && likely.length < 2) return null;
  return (
    <div class="odds">
      <ol aria-label={words.candidates}>
        {candidates.map(({ label, probability }, rank) => (
          <li key={rank}>
            <bdi class="clipped" title={label}>
              {label}
            </bdi>
            <Bar fraction={probability} />
            <span>{percent(probability)}</span>
          </li>
        ))}
      </ol>
      {likely.length > 1 && (
        <p>
          <span class="unseen">{words.operations}: </span>
          {likely.join(" · ")}
        </p>
      )}
    </div>
  );
}
