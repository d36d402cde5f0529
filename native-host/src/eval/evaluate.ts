import { type Figures, figuresOf, renderFigures, renderUsage } from "../../../packages/core/src/eval/report.ts";
import { readSuite } from "../../../packages/core/src/eval/suite.ts";
import { estimate, type Trial, tryCase } from "../../../packages/core/src/eval/trial.ts";
import { NO_USAGE, type Usage } from "../../../packages/core/src/jev/usage.ts";
import { JevtabError, toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { CallOptions } from "../../../packages/core/src/protocol/rpc/peer.ts";
import type { Provider } from "../../../packages/core/src/protocol/settings.ts";
import { clip, oneLine } from "../../../packages/core/src/text/clip.ts";
import { ownModel } from "../jev/model.ts";
import { readJson } from "../store/text-file.ts";

export interface EvalFlags {
  suite?: string;
  provider: Provider;
  model?: string;
  split?: string;
  estimate?: boolean;
  maxCost: number;
}

interface Plan {
  status: "ok";
  provider: Provider;
  labels?: string;
  split?: string;
  cases: number;
  estimate: Usage;
}

type Report = Plan | (Plan & Figures & { model?: string });

function renderEstimate({ cases, estimate: usage }: Plan): string {
  return `Estimated cost of ${cases} cases: at most about ${renderUsage(usage)}.`;
}

export async function evaluate(flags: EvalFlags, { onProgress, signal }: CallOptions): Promise<Report> {
  const { suite, provider, split, maxCost } = flags;
  const { labels, cases: all } = readSuite(suite ? await readJson(suite) : (await import("./suite.json")).default);
  const cases = all.filter((one) => split === undefined || one.split === split);
  if (cases.length === 0)
    throw new JevtabError("bad_input", `The suite has no cases${split ? ` in the split "${split}"` : ""}.`);

  const cost = provider === "jev" ? await estimate(cases) : NO_USAGE;
  const plan: Plan = { status: "ok", provider, labels, split, cases: cases.length, estimate: cost };
  if (flags.estimate) return plan;
  if (cost.cost_usd > maxCost)
    throw new JevtabError("too_large", `${renderEstimate(plan)} That is over $${maxCost}.`, {
      fix: "Raise --max-cost.",
    });
  if (provider === "jev") process.stderr.write(`${renderEstimate(plan)}\n`);

  // One at a time, so that the latency is what a run would see.
  const { decider } = ownModel(flags);
  const trials: Trial[] = [];
  for (const one of cases) {
    const trial = await tryCase(decider, one, signal).catch((thrown) => {
      throw toJevtabError(thrown).with(trials.length > 0 ? { partial: figuresOf(trials) } : {});
    });
    trials.push(trial);
    onProgress?.({
      message: `${trials.length}/${cases.length} ${trial.verdict.padEnd(9)} ${clip(oneLine(one.goal), 70)}`,
    });
  }
  return { ...plan, model: trials.at(-1)?.model, ...figuresOf(trials) };
}

export function renderReport(report: Report): string {
  if (!("top1" in report)) return renderEstimate(report);
  const { model, cases, split, labels } = report;
  const about = [`${model} on ${cases} cases`, split && `split ${split}`, labels].filter(Boolean).join("; ");
  return `\n${about}\n\n${renderFigures(report)}`;
}
