import type { JSX } from "preact";
import { Bar } from "../shared/bar.tsx";
import { count, dollars } from "../shared/format.ts";
import { useAnswer } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

// Other processes add to the ledger too, so nothing here hears of every change.
const REFRESH_MS = 1500;

export function Spending(): JSX.Element {
  const { words, policy } = useView();
  const { value, error } = useAnswer(() => callWorker("spending", {}), [], REFRESH_MS);
  const { spending } = words;
  const cap = policy.settings.daily_cap_usd;
  const shownAbove = error?.code === policy.activation.error?.code;
  return (
    <section class="spending">
      <div class="row">
        <h2 class="grow">{spending.heading}</h2>
        <p>
          <span class="strong">{value ? dollars(value.cost_usd) : "–"}</span>{" "}
          <span class="muted">{spending.of(dollars(cap))}</span>
        </p>
      </div>
      <Bar fraction={value?.cost_usd ? value.cost_usd / cap : 0} />
      <p class="small muted">
        {value ? `${spending.requests(count(value.requests))} · ${spending.tokens(count(value.input_tokens))}` : "–"}
      </p>
      {!shownAbove && <Problem error={error} />}
    </section>
  );
}
