import type { ChoiceQuestion } from "../../../../packages/core/src/jev/questions.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { fitting, shown } from "../checks/check.ts";
import type { Inquest } from "../inquest.ts";
import type { Selection } from "../runners/commands.ts";
import type { TestCase } from "../syntax/outline.ts";
import { lineAt, placeOf } from "../syntax/units.ts";
import type { Candidate } from "./candidates.ts";

export interface Verdict extends Selection {
  why: "touched" | "affected" | "unjudged" | "unaffected";
  probability?: number;
}

const AFFECTED = 0.5;
/** With this share of a file's tests selected, running them by name saves too little. */
const WHOLE_FILE_SHARE = 0.8;
/** Past these, a file is judged as one, which keeps its request within Jev's limits. */
const MOST_TESTS = 60;
const MOST_CHANGES = 25;
const TEST_FILE_LENGTH = 30_000;

/** Asks which change, if any, could alter each test of a file. Whatever is not judged runs. */
export async function judgeTests(
  { file, touched, changes, blind }: Candidate,
  cases: TestCase[],
  inquest: Inquest,
): Promise<Verdict> {
  if (touched) return { file, why: "touched" };
  const unjudged = (): Verdict => {
    inquest.leaveUnjudged(file.path);
    return { file, why: "unjudged" };
  };
  const text = inquest.repository.text(file.path);
  if (blind || text === undefined || text.length > TEST_FILE_LENGTH || fitting(changes).length < changes.length)
    return unjudged();

  const oneByOne = cases.length > 0 && cases.length <= MOST_TESTS && cases.every(({ certain }) => certain);
  const subjects = oneByOne ? cases.map(({ name }) => `the test "${clip(name, 200)}"`) : ["any test in test_file"];
  const options =
    changes.length > MOST_CHANGES
      ? [["some", "One or more of the changes."]]
      : changes.map((change, place) => [`c${place + 1}`, `${placeOf(change)} ${change.name}`]);
  const criteria = { ...Object.fromEntries(options), none: "No change could alter it." };
  const questions = subjects.map((subject, place): [string, ChoiceQuestion] => [
    `test${place}`,
    { type: "choice", instructions: `Which change could alter the result of ${subject}?`, criteria },
  ]);
  const state = { changes: changes.map(shown), test_file: { path: file.path, text } };
  const answers = await inquest.judge.ask(state, Object.fromEntries(questions));
  if (!answers) return unjudged();

  const chances = questions.map(([id]) => Math.round((1 - (answers[id]?.probabilities.none ?? 0)) * 100) / 100);
  const probability = Math.max(...chances);
  if (probability < AFFECTED) return { file, why: "unaffected", probability };
  const affected = cases.filter((_, place) => (chances[place] ?? 0) >= AFFECTED);
  const whole = !oneByOne || file.runner === "node" || affected.length >= cases.length * WHOLE_FILE_SHARE;
  return {
    file,
    why: "affected",
    probability,
    tests: whole ? undefined : affected.map(({ name, from }) => ({ name, line: lineAt(text, from) })),
  };
}
