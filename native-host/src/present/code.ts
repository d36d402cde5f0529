import { renderJudgment, renderSpent } from "../../../packages/core/src/judge/render.ts";
import type { CodeReport, Lead } from "../../../packages/core/src/protocol/code-results.ts";
import { oneLine } from "../../../packages/core/src/text/clip.ts";
import type { Presenters } from "./presenter.ts";

// An agent gets these results as JSON. A person at a terminal gets the lines below.

function lead({ place, name, probability }: Lead): string {
  return oneLine([place, name, probability !== undefined && `p=${probability}`].filter(Boolean).join("  "));
}

function withReport<R extends CodeReport>(findings: (result: R) => string[]): { terminal(result: R): string } {
  return {
    terminal: (result) =>
      [
        ...findings(result),
        ...result.skipped.map(({ path, reason }) => oneLine(`Skipped: ${path} (${reason})`)),
        ...result.unjudged.map((what) => oneLine(`Unjudged: ${what}`)),
        `${renderSpent(result.spent)} Answers: ${result.freshness.replace("_", " ")}.`,
        `Next: ${result.next}`,
      ].join("\n"),
  };
}

export const codePresenters: Presenters = {
  codeAsk: withReport((result) => [renderJudgment(result)]),
  codeAskFiles: withReport(({ files }) =>
    files.flatMap((file) => [oneLine(file.path), renderJudgment(file).replace(/^/gm, "  ")]),
  ),
  codeFindFiles: withReport(({ verdict, file, runners_up }) => [
    `${verdict}${file ? `: ${lead(file)}` : ""}`,
    ...runners_up.map((other) => `  ${lead(other)}`),
  ]),
  codeLocateInFile: withReport(({ verdict, ranges }) => [verdict, ...ranges.map((range) => `  ${lead(range)}`)]),
  codeCheckDiff: withReport(({ checked, findings }) => [
    `Checked: ${checked}.`,
    ...findings.map((found) => `${lead(found)}  ${found.finding}`),
  ]),
  codeSelectTests: withReport(({ commands, unreached = [] }) => [
    ...commands.map(({ folder, command }) => `In ${oneLine(folder)}: ${command}`),
    ...unreached.map((export_) => `No test reaches: ${lead(export_)}`),
  ]),
};
