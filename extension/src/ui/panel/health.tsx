import type { JSX } from "preact";
import { duration } from "../shared/format.ts";
import { callWorker } from "../shared/link.ts";
import { LinkMark, shownLinks } from "../shared/links.tsx";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { Report } from "./report.tsx";

export function Health(): JSX.Element {
  const { words, policy, language } = useView();
  const { readiness } = words;
  const { health } = words.panel;
  const { checked_at } = policy.activation;
  return (
    <>
      <section>
        <div class="row">
          <h2 class="grow">
            {health.links}
            {checked_at && ` · ${health.checkedAt(new Date(checked_at).toLocaleTimeString(language))}`}
          </h2>
          <button type="button" disabled={!policy.enabled} onClick={() => callWorker("check", {})}>
            {readiness.again}
          </button>
        </div>
        {!policy.enabled && <p class="muted">{health.whileOff}</p>}
        <ol class="health">
          {shownLinks(policy.activation).map(({ name, status, detail, latency_ms, error }) => (
            <li key={name}>
              <LinkMark status={status} />
              <div class="grow">
                <div class="row">
                  <h3 class="grow">{readiness.links[name]}</h3>
                  <p class="small muted">
                    {readiness.statuses[status]}
                    {latency_ms !== undefined && ` · ${duration(latency_ms)}`}
                  </p>
                </div>
                <p class="small muted">{health.about[name]}</p>
                <Problem error={error} />
                {status === "skipped" && <p class="small">{health.skipped[name]}</p>}
                {status === "passed" && (
                  <p class="small" lang="en">
                    {detail}
                  </p>
                )}
              </div>
            </li>
          ))}
        </ol>
      </section>
      <Report />
    </>
  );
}
