import { posix } from "node:path";
import type { Change } from "../changes.ts";
import type { Inquest } from "../inquest.ts";
import { cut } from "../passages.ts";
import { generated } from "../repository/skip.ts";
import { languageOf } from "../syntax/languages.ts";
import { placeOf } from "../syntax/units.ts";
import { checkAgainst } from "./against.ts";
import type { Changes, Checked } from "./check.ts";
import { mentionFinder } from "./mentions.ts";

/** Limit: the most Markdown sections that `jev_check_diff` checks against a change. */
const MAX_SECTIONS = 40;

const CLAIM = "The section is still accurate for the code as it is after the changes.";

/** Checks the Markdown sections that name a changed declaration or file. */
export async function checkDocs({ units }: Changes, inquest: Inquest): Promise<Checked> {
  const { repository } = inquest;
  const code = units.filter(({ path }) => languageOf(path) !== "markdown");
  const byName = mentionFinder(code);
  const byStem = mentionFinder(code, ({ path }) => posix.basename(path).match(/[\p{L}\d_]+/u) ?? []);
  const mentioned = (text: string): Change[] => [
    ...new Set([...byName(text), ...byStem(text).filter(({ path }) => text.includes(posix.basename(path)))]),
  ];
  const paths = [...repository.files].filter((path) => languageOf(path) === "markdown" && !generated(path));
  const sections = inquest
    .keep(paths.map((path) => repository.read(path)))
    .filter(({ text }) => mentioned(text).length > 0)
    .flatMap(cut)
    .map((section) => ({ section, changes: mentioned(section.text) }))
    .filter(({ changes }) => changes.length > 0)
    .sort((a, b) => b.changes.length - a.changes.length);
  for (const { section } of sections.slice(MAX_SECTIONS)) inquest.leaveUnjudged(placeOf(section));
  const checked = sections.slice(0, MAX_SECTIONS);
  const findings = await Promise.all(
    checked.map(({ section, changes }) => checkAgainst(inquest, section, changes, CLAIM, "outdated")),
  );
  return { checked: checked.length, findings: findings.flat() };
}
