import { addUsage, type Usage } from "../jev/usage.ts";
import type { Trial } from "./trial.ts";

const THRESHOLDS = [0.5, 0.6, 0.7, 0.8, 0.9];

export interface Share {
  count: number;
  of: number;
  /** Null where there is nothing to count. */
  rate: number | null;
}

export interface Figures {
  /** Among the goals that have an answer. */
  offered: Share;
  top1: Share;
  wrong: Share;
  abstained: Share;
  by_kind: Record<string, Share>;
  /** What a run with each minimum confidence would have done, right and wrong. */
  by_threshold: { threshold: number; right_and_confident: Share; wrong_but_confident: Share }[];
  usage: Usage;
  latency_ms: { median: number; p95: number };
  misses: Pick<Trial, "goal" | "targets" | "verdict" | "operation" | "choice" | "confidence">[];
}

function shareOf(trials: Trial[], counts: (trial: Trial) => boolean | undefined): Share {
  const count = trials.filter(counts).length;
  return {
    count,
    of: trials.length,
    rate: trials.length > 0 ? Math.round((1000 * count) / trials.length) / 1000 : null,
  };
}

const isRight = ({ verdict }: Trial): boolean => verdict === "right";
const isWrong = ({ verdict }: Trial): boolean => verdict === "wrong";

export function figuresOf(trials: Trial[]): Figures {
  const answerable = trials.filter(({ offered }) => offered !== undefined);
  const kinds = [...new Set(trials.flatMap(({ kind }) => kind ?? []))].sort();
  const ofKind = (kind: string): Trial[] => trials.filter((trial) => trial.kind === kind);
  const times = trials.map(({ timing_ms }) => timing_ms).sort((a, b) => a - b);
  const timeAt = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? 0;
  return {
    offered: shareOf(answerable, ({ offered }) => offered),
    top1: shareOf(trials, isRight),
    wrong: shareOf(trials, isWrong),
    abstained: shareOf(trials, ({ verdict }) => verdict === "abstained"),
    by_kind: Object.fromEntries(kinds.map((kind) => [kind, shareOf(ofKind(kind), isRight)])),
    by_threshold: THRESHOLDS.map((threshold) => ({
      threshold,
      right_and_confident: shareOf(answerable, (trial) => isRight(trial) && trial.confidence >= threshold),
      wrong_but_confident: shareOf(trials, (trial) => isWrong(trial) && trial.confidence >= threshold),
    })),
    usage: addUsage(...trials.map(({ usage }) => usage)),
    latency_ms: { median: timeAt(0.5), p95: timeAt(0.95) },
    misses: trials
      .filter((trial) => !isRight(trial))
      .map(({ goal, targets, verdict, operation, choice, confidence }) => ({
        goal,
        targets,
        verdict,
        operation,
        choice,
        confidence,
      })),
  };
}

export function renderUsage({ requests, input_tokens, cost_usd }: Usage): string {
  return `${requests} requests, ${input_tokens} input tokens, $${cost_usd.toFixed(4)}`;
}

function renderShare({ count, of, rate }: Share): string {
  return `${count}/${of}${rate === null ? "" : ` (${Math.round(rate * 100)}%)`}`;
}

export function renderFigures(figures: Figures): string {
  const { offered, top1, wrong, abstained, by_kind, by_threshold, usage, latency_ms } = figures;
  const line = (...cells: string[]): string =>
    cells
      .map((cell) => cell.padEnd(24))
      .join("")
      .trimEnd();
  return [
    line("Right target offered", renderShare(offered)),
    line("Top-1 accuracy", renderShare(top1)),
    ...Object.entries(by_kind).map(([kind, share]) => line(`  ${kind}`, renderShare(share))),
    line("Wrong", renderShare(wrong)),
    line("Abstained", renderShare(abstained)),
    "",
    line("Minimum confidence", "Right and confident", "Wrong but confident"),
    ...by_threshold.map((row) =>
      line(String(row.threshold), renderShare(row.right_and_confident), renderShare(row.wrong_but_confident)),
    ),
    "",
    line("Spent", renderUsage(usage)),
    line("Latency", `median ${latency_ms.median} ms, 95th percentile ${latency_ms.p95} ms`),
  ].join("\n");
}
