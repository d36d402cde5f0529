import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAttempt } from "../shared/hooks.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

/** The requests of one decision, fetched when the user opens them. */
export function Sent({ requests, load }: { requests: number; load(): Promise<string[]> }): JSX.Element {
  const words = useView().words.panel.timeline;
  const { attempt, value: bodies, error } = useAttempt<string[]>();
  const [exact, setExact] = useState(false);
  return (
    <details class="sent" onToggle={(event) => event.currentTarget.open && attempt(load())}>
      <summary>{words.sent(requests)}</summary>
      <Problem error={error} />
      {bodies && (
        <div class="stack">
          <label class="row check small">
            <input type="checkbox" checked={exact} onChange={() => setExact(!exact)} />
            {words.exact}
          </label>
          {bodies.map((body, index) => (
            <textarea key={index} readOnly rows={14} aria-label={words.sent(1)} value={exact ? body : readable(body)} />
          ))}
          {bodies.length < requests && <p class="small muted">{words.dropped(requests - bodies.length)}</p>}
        </div>
      )}
    </details>
  );
}

/** Indented, with each line of a text, such as the element table, on a line of its own. */
function readable(body: string): string {
  const linesOf = (_: string, value: unknown): unknown =>
    typeof value === "string" && value.includes("\n") ? value.split("\n") : value;
  return JSON.stringify(JSON.parse(body), linesOf, 2);
}
