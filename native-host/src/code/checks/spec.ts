import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Change } from "../changes.ts";
import type { Inquest } from "../inquest.ts";
import { asWords, cut, likeliestFirst } from "../passages.ts";
import type { TextFile } from "../repository/skip.ts";
import { languageOf } from "../syntax/languages.ts";
import { placeOf, type Unit } from "../syntax/units.ts";
import { checkAgainst } from "./against.ts";
import { type Changes, type Checked, type Finding, shown } from "./check.ts";

const CLAIM = "The code after the changes meets the requirement in the section.";
const REQUIREMENTS_OFFERED = 50;
const REQUIREMENT_LENGTH = 600;

/** The `### REQ-` sections of a specification, each with the subsections under it. */
export function requirementsIn(spec: TextFile): Unit[] {
  const requirements: Unit[] = [];
  let open: Unit | undefined;
  for (const unit of cut({ ...spec, path: "spec.md" })) {
    if (open && (unit.name === open.name || unit.name.startsWith("####"))) {
      Object.assign(open, { end: unit.end, text: `${open.text}\n\n${unit.text}` });
      continue;
    }
    open = /^### REQ-/i.test(unit.name) ? { ...unit, path: spec.path } : undefined;
    if (open) requirements.push(open);
  }
  if (requirements.length > 0) return requirements;
  throw new JevtabError("bad_input", `${spec.path} has no requirements.`, {
    fix: "Give each a heading such as `### REQ-1 Totals`.",
  });
}

function wordsOf({ name, before, after }: Change): string {
  return asWords(`${name} ${before ?? ""} ${after ?? ""}`);
}

async function uncovered(change: Change, requirements: Unit[], inquest: Inquest): Promise<Finding[]> {
  const offered = likeliestFirst(wordsOf(change), requirements, ({ text }) => text).slice(0, REQUIREMENTS_OFFERED);
  const criteria = {
    ...Object.fromEntries(offered.map(({ text }, place) => [`r${place + 1}`, clip(text, REQUIREMENT_LENGTH)])),
    same: "The change alters no behaviour.",
    none: "The change alters behaviour that no requirement describes.",
  };
  const instructions = "Which requirement describes the behaviour that the change alters?";
  const answers = await inquest.judge.ask(
    { change: shown(change) },
    { requirement: { type: "choice", instructions, criteria } },
  );
  if (!answers) inquest.leaveUnjudged(placeOf(change));
  if (answers?.requirement.choice !== "none") return [];
  const probability = answers.requirement.probabilities.none;
  return [
    {
      place: placeOf(change),
      name: change.name || undefined,
      finding: "changed behaviour with no requirement",
      probability,
    },
  ];
}

/** Checks each requirement against the changes, and each change for a requirement. */
export async function checkSpec({ units, tests }: Changes, requirements: Unit[], inquest: Inquest): Promise<Checked> {
  const code = units.filter(({ path }) => languageOf(path) !== "markdown" && path !== requirements[0]?.path);
  if (code.length === 0) return { checked: 0, findings: [] };
  const findings = await Promise.all([
    ...requirements.map((requirement) =>
      checkAgainst(
        inquest,
        requirement,
        [...likeliestFirst(requirement.text, code, wordsOf), ...tests],
        CLAIM,
        "violated",
      ),
    ),
    ...code.map((change) => uncovered(change, requirements, inquest)),
  ]);
  return { checked: requirements.length + code.length, findings: findings.flat() };
}
