import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

export function Report(): JSX.Element {
  const { health } = useView().words.panel;
  const [withText, setWithText] = useState(false);
  const { attempt, error } = useAttempt();
  return (
    <section class="report">
      <h2>{health.report}</h2>
      <p>{health.reportHint}</p>
      <label class="row check">
        <input type="checkbox" checked={withText} onChange={() => setWithText(!withText)} />
        {health.withText}
      </label>
      <div class="row">
        <button type="button" onClick={() => attempt(callWorker("report", { with_text: withText }).then(download))}>
          {health.export}
        </button>
      </div>
      <Problem error={error} />
    </section>
  );
}

function download(report: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "jevtab-report.json" }).click();
  URL.revokeObjectURL(href);
}
