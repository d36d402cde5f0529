import type { JSX } from "preact";
import type { TimelineNote } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { duration } from "../shared/format.ts";
import { useView } from "../shared/view.tsx";

const PHASES = ["observe_ms", "decide_ms", "act_ms", "wait_ms"] as const;

export function TimeSplit({ timing = {} }: Pick<TimelineNote, "timing">): JSX.Element | null {
  const { phases } = useView().words.panel.timeline;
  const spent = PHASES.flatMap((phase) => (timing[phase] ? { phase, ms: timing[phase] } : []));
  if (spent.length === 0) return null;
  return (
    <div class="split">
      {spent.length > 1 && (
        <span class="bar" aria-hidden="true">
          {spent.map(({ phase, ms }) => (
            <span key={phase} class={phase} style={{ flexGrow: ms * 10 }} />
          ))}
        </span>
      )}
      <ul>
        {spent.map(({ phase, ms }) => (
          <li key={phase} class={phase}>
            {phases[phase]} {duration(ms)}
          </li>
        ))}
      </ul>
    </div>
  );
}
