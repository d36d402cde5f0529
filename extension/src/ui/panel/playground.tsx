import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TimelineNote } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import type { Provider } from "../../../../packages/core/src/protocol/settings.ts";
import { useAnswer, useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { Segments } from "../shared/segments.tsx";
import { useView } from "../shared/view.tsx";
import { Decision } from "./decision.tsx";

export function Playground(): JSX.Element {
  const { words, policy, tab, keyChange } = useView();
  const { playground } = words.panel;
  const [goal, setGoal] = useState("");
  const [source, setSource] = useState<"live" | "pasted">("live");
  const [pasted, setPasted] = useState("");
  const [chosen, setChosen] = useState<Provider>();
  const { attempt, value: note, error, busy } = useAttempt<TimelineNote>();
  const key = useAnswer(() => callWorker("key_info", {}), [keyChange.ended, policy.activation.checked_at]);
  const keyless = key.value !== undefined && key.value.source === undefined;
  const provider = keyless ? "local" : (chosen ?? policy.settings.provider);

  function decide(event: Event): void {
    event.preventDefault();
    if (!busy)
      void attempt(callWorker("try_goal", { goal, provider, ...(source === "live" ? { tab: tab?.id } : { pasted }) }));
  }

  return (
    <section>
      <form class="stack trial" onSubmit={decide}>
        <label>
          {playground.goal}
          <input
            type="text"
            required
            placeholder={playground.goalHint}
            value={goal}
            onInput={(event) => setGoal(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <span class="grow">{playground.source}</span>
          <Segments label={playground.source} options={playground.sources} value={source} onChange={setSource} />
        </div>
        {source === "pasted" && (
          <textarea
            required
            rows={5}
            aria-label={playground.pasted}
            placeholder={playground.pastedHint}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        )}
        <div class="row">
          <span class="grow">{words.settings.provider}</span>
          <Segments
            label={words.settings.provider}
            options={words.settings.providers}
            value={provider}
            disabled={keyless ? "jev" : undefined}
            onChange={setChosen}
          />
        </div>
        <div class="row">
          <p class="grow small muted">
            {playground.safe} {keyless && playground.noKey}
          </p>
          <button type="submit" class="primary" aria-disabled={busy}>
            {playground.decide}
          </button>
        </div>
      </form>
      <Problem error={error} />
      <div aria-live="polite">
        {note && <Decision {...note} requests={note.sent?.length ?? 0} loadSent={async () => note.sent ?? []} />}
      </div>
    </section>
  );
}
