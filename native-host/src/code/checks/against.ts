import type { Change } from "../changes.ts";
import type { Inquest } from "../inquest.ts";
import { placeOf, type Unit } from "../syntax/units.ts";
import { type Finding, fitting, shown } from "./check.ts";

const RELATED_NAMED = 5;

/** Checks a claim about one section of prose and some changes. If the changes contradict it, the section is `fault`. */
export async function checkAgainst(
  inquest: Inquest,
  section: Unit,
  changes: Change[],
  claim: string,
  fault: string,
): Promise<Finding[]> {
  const place = placeOf(section);
  const sent = fitting(changes);
  if (sent.length < changes.length)
    inquest.leaveUnjudged(`${place}, against ${changes.length - sent.length} of ${changes.length} changes`);
  if (sent.length === 0) return [];
  const state = { section: section.text, changes: sent.map(shown) };
  const [answer] = (await inquest.judge.judge({ state }, [{ intent: "verify", claims: { claim } }])).answers;
  if (answer?.verdict === "unjudged") inquest.leaveUnjudged(place);
  if (answer?.verdict !== "contradicted" && answer?.verdict !== "unsure") return [];
  const finding = answer.verdict === "unsure" ? `perhaps ${fault}` : fault;
  const related = sent.slice(0, RELATED_NAMED).map(placeOf);
  return [
    { place, name: section.name || undefined, finding, probability: answer.probabilities?.contradicted, related },
  ];
}
