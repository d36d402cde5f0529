import type { Ask } from "../../../../packages/core/src/judge/asks.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Change } from "../changes.ts";
import type { Inquest } from "../inquest.ts";
import { cut } from "../passages.ts";
import { generated } from "../repository/skip.ts";
import { isTestPath } from "../runners/discover.ts";
import { isCode, languageOf } from "../syntax/languages.ts";
import { placeOf, type Unit } from "../syntax/units.ts";
import { type Changes, type Checked, type Finding, fitting, shown } from "./check.ts";
import { mentionFinder } from "./mentions.ts";

const RISKS = {
  correctness: "How likely is the change to give wrong results?",
  security: "How likely is the change to weaken security or expose data?",
  compatibility: "How likely is the change to break its callers or stored data?",
  reliability: "How likely is the change to crash, hang or leak resources?",
};
const LEVELS = ["no risk", "low risk", "medium risk", "high risk"];
const ASKS: Ask[] = Object.values(RISKS).map((question) => ({ intent: "rate", question, levels: LEVELS }));
const CALLERS_SHOWN = 5;
const CALLER_LENGTH = 1200;
const EVIDENCE_TOKENS = 3000;

/** The code in the repository that names each changed declaration. */
function callersOf(changes: Change[], { repository }: Inquest): Map<Change, Unit[]> {
  const callers = new Map(changes.map((change): [Change, Unit[]] => [change, []]));
  const mentioned = mentionFinder(changes);
  const wanting = (text: string): Change[] =>
    mentioned(text).filter((change) => (callers.get(change)?.length ?? 0) < CALLERS_SHOWN);
  for (const path of repository.files) {
    const text = isCode(path) && !isTestPath(path) && !generated(path) ? repository.text(path) : undefined;
    const canCall = (change: Change): boolean => change.exported || change.path === path;
    if (text === undefined || !wanting(text).some(canCall)) continue;
    for (const unit of cut({ path, text })) {
      if (!unit.name && /^(import|from) /m.test(unit.text)) continue;
      for (const change of wanting(unit.text).filter(canCall)) {
        if (change.path !== path || change.name !== unit.name) callers.get(change)?.push(unit);
      }
    }
  }
  return callers;
}

/** Grades each changed unit four ways, beside its callers and the changed tests that name it. */
export async function checkRisk({ units, tests }: Changes, inquest: Inquest): Promise<Checked> {
  const code = units.filter(({ path }) => languageOf(path) !== "markdown");
  const callers = callersOf(code, inquest);
  const mentioned = mentionFinder(code);
  const evidence = tests.map((test) => ({ test, about: new Set(mentioned(`${test.before}\n${test.after}`)) }));
  const findings = await Promise.all(
    code.map(async (change) => {
      const uses = callers.get(change) ?? [];
      const state = {
        change: shown(change),
        callers: uses.map((unit) => ({ place: placeOf(unit), text: clip(unit.text, CALLER_LENGTH) })),
        changed_tests: fitting(
          evidence.filter(({ about }) => about.has(change)).map(({ test }) => test),
          EVIDENCE_TOKENS,
        ).map(shown),
      };
      const { answers } = await inquest.judge.judge({ state }, ASKS);
      return answers.flatMap(({ ask, verdict, probabilities = {} }): Finding[] => {
        if (verdict === "unjudged") inquest.leaveUnjudged(placeOf(change));
        const probability =
          Math.round(LEVELS.slice(2).reduce((sum, level) => sum + (probabilities[level] ?? 0), 0) * 100) / 100;
        const finding = `${Object.keys(RISKS)[ask]}: ${verdict}`;
        return probability >= 0.5
          ? [
              {
                place: placeOf(change),
                name: change.name || undefined,
                finding,
                probability,
                related: uses.map(placeOf),
              },
            ]
          : [];
      });
    }),
  );
  return { checked: code.length, findings: findings.flat() };
}
