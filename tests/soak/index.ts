import "../support/isolate.ts";
import { parseArgs } from "node:util";
import { printTable } from "../bench/report.ts";
import { summarise } from "../bench/timing.ts";
import { soak } from "./soak.ts";

// npm run soak -- [--steps N] [--faults N] [--seed N]

const RECOVERY_MS = 5000;
const HOST_MEGABYTES = 100;

const option = (preset) => ({ type: "string", default: String(preset) });
const { values } = parseArgs({ options: { steps: option(5000), faults: option(500), seed: option(1) } });
const { steps, record, breaches } = await soak({
  steps: Number(values.steps),
  faults: Number(values.faults),
  seed: Number(values.seed),
  onFault: (count, _, taken) => count % 25 === 0 && console.error(`${taken} steps, ${count} faults`),
});

const outcomes = {};
for (const {
  outcomes: [first],
} of steps) {
  const name = [first.error?.code ?? first.status, first.execution_state].filter(Boolean).join(", ");
  outcomes[name] = (outcomes[name] ?? 0) + 1;
}
printTable(
  "Outcomes",
  Object.entries(outcomes)
    .map(([Outcome, Steps]) => ({ Outcome, Steps }))
    .sort((a, b) => b.Steps - a.Steps),
);
const spread = (What, samples) => ({ What, Median: summarise(samples).median, Most: Math.max(...samples) });
printTable("Health", [
  spread("Link back after a kill, ms", record.recoveries),
  spread("Host's resident memory, MB", record.megabytes),
]);

breaches["link back late"] = record.recoveries.filter((time) => time > RECOVERY_MS);
breaches["host too large"] = record.megabytes.filter((size) => size > HOST_MEGABYTES);
printTable(
  "Breaches",
  Object.entries(breaches).map(([Breach, found]) => ({ Breach, Count: found.length })),
);
const broken = Object.entries(breaches).filter(([, found]) => found.length > 0);
for (const [name, found] of broken) console.error(name, JSON.stringify(found.slice(0, 3)));
process.exit(broken.length > 0 ? 1 : 0);
