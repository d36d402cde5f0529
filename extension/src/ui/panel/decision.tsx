import type { JSX } from "preact";
import type { TimelineEntry } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { count, percent } from "../shared/format.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { OddsList } from "./odds-list.tsx";
import { Sent } from "./sent.tsx";
import { TimeSplit } from "./time-split.tsx";

type Props = Omit<TimelineEntry, "id" | "at"> & { at?: number; loadSent(): Promise<string[]> };

/** One step of the timeline, or the playground's answer. */
export function Decision(step: Props): JSX.Element {
  const { words, language, policy } = useView();
  const { timeline } = words.panel;
  const { confidence, at } = step;
  const source = [at && new Date(at).toLocaleTimeString(language), step.method, step.task];
  const cost = [
    step.model ?? step.provider,
    step.tokens && words.spending.tokens(count(step.tokens)),
    step.requests === 0 && step.provider === "local" && timeline.nothingSent,
  ];
  const sure = confidence !== undefined && confidence >= policy.settings.min_confidence;
  return (
    <article class="decision stack">
      <div>
        <div class="row">
          <p class="grow small muted clipped" title={step.url}>
            {source.filter(Boolean).join(" · ")}
          </p>
          {confidence !== undefined && (
            <span class={sure ? "chip good" : "chip warning"}>
              {timeline.confidence} {percent(confidence)}
            </span>
          )}
        </div>
        {step.goal && <p class="strong">{step.goal}</p>}
      </div>
      <div class="verdict">
        {step.operation && <code class="operation">{step.operation}</code>}
        <bdi class="target">{step.target}</bdi>
        {[step.effect, step.outcome].map(
          (result) =>
            result && (
              <span key={result} class="chip">
                {timeline.results[result] ?? result}
              </span>
            ),
        )}
      </div>
      <Problem error={step.error} past />
      <OddsList candidates={step.candidates} operations={step.operations} />
      <TimeSplit timing={step.timing} />
      {cost.some(Boolean) && <p class="small muted">{cost.filter(Boolean).join(" · ")}</p>}
      {step.requests > 0 && <Sent requests={step.requests} load={step.loadSent} />}
    </article>
  );
}
