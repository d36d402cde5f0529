import type { JSX } from "preact";
import { Icon } from "../shared/icon.tsx";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { Decision } from "./decision.tsx";
import { useTimeline } from "./use-timeline.ts";

export function Timeline(): JSX.Element {
  const words = useView().words.panel.timeline;
  const { value: entries, error } = useTimeline();
  if (!entries) return <Problem error={error} />;
  if (entries.length === 0) {
    return (
      <div class="empty">
        <Icon name="pulse" />
        <p class="strong">{words.empty}</p>
        <p class="muted">{words.emptyHint}</p>
      </div>
    );
  }
  return (
    <section>
      <div class="row">
        <h2 class="grow">{words.count(entries.length)}</h2>
        <button type="button" onClick={() => callWorker("timeline_clear", {})}>
          {words.clear}
        </button>
      </div>
      {entries.map((entry) => (
        <Decision key={entry.id} {...entry} loadSent={() => callWorker("timeline_sent", { id: entry.id })} />
      ))}
    </section>
  );
}
