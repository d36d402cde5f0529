import type { Arguments, Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import { diffFrom } from "../changes.ts";
import { checkDocs } from "../checks/docs.ts";
import { checkRisk } from "../checks/risk.ts";
import { checkSpec, requirementsIn } from "../checks/spec.ts";
import type { Inquest } from "../inquest.ts";
import { isTestPath } from "../runners/discover.ts";

export async function checkDiff(
  { check, base, spec_path = "" }: Arguments<"codeCheckDiff">,
  inquest: Inquest,
): Promise<Output<"codeCheckDiff">> {
  const { repository } = inquest;
  const requirements = check === "spec" ? requirementsIn(repository.require(spec_path)) : [];
  const diff = await diffFrom(repository, base);
  inquest.keep(diff.skipped);
  if (diff.paths.length === 0)
    return { checked: 0, findings: [], ...inquest.report(`Nothing has changed since ${base}.`) };

  const changes = {
    units: diff.changes.filter(({ path }) => !isTestPath(path)),
    tests: diff.changes.filter(({ path }) => isTestPath(path)),
  };
  const { checked, findings } = await (check === "spec"
    ? checkSpec(changes, requirements, inquest)
    : { risk: checkRisk, docs: checkDocs }[check](changes, inquest));
  const [first] = findings.sort((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
  const otherwise =
    checked > 0
      ? "There is no lead, which proves nothing. Read what is skipped or unjudged, and run the tests."
      : "The changes hold nothing for this check, so nothing was asked.";
  return {
    checked,
    findings,
    ...inquest.report(first ? `Read ${first.place} first. Findings are leads, not proof.` : otherwise),
  };
}
