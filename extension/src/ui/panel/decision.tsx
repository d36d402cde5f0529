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
  const { confidence, at, operations = [] } = step;
  const source = [step.method, step.task, at && new Date(at).toLocaleTimeString(language)];
  const cost = [
    step.model ?? step.provider,
    step.tokens && words.spending.tokens(count(step.tokens)),
    step.requests === 0 && step.provider === "local" && timeline.nothingSent,
  ];
  const sure = confidence !== undefined && confidence >= policy.settings.min_confidence;
  return (
    <article class="decision stack">
      <div>
        <p class="small muted clipped" title={step.url}>
          {source.filter(Boolean).join(" · ")}
        </p>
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
        {confidence !== undefined && (
          <span class={sure ? "chip good" : "chip warning"}>
            {timeline.confidence} {percent(confidence)}
          </span>
        )}
      </div>
      <Problem error={step.error} past />
      <OddsList heading={timeline.candidates} odds={step.candidates} />
      {operations.length > 1 && <OddsList heading={timeline.operations} odds={operations} />}
      <TimeSplit timing={step.timing} />
      {cost.some(Boolean) && <p class="small muted">{cost.filter(Boolean).join(" · ")}</p>}
      {step.requests > 0 && <Sent requests={step.requests} load={step.loadSent} />}
    </article>
  );
}
