import type { Arguments, Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import type { Inquest } from "../inquest.ts";
import { passagesOf } from "../passages.ts";
import { placeOf } from "../syntax/units.ts";

/** A smaller file is cheaper to read than to ask about. */
const WORTH_ASKING_BYTES = 19_000;
const SURE = 0.7;

export async function locateInFile(
  input: Arguments<"codeLocateInFile">,
  inquest: Inquest,
): Promise<Output<"codeLocateInFile">> {
  const file = inquest.repository.require(input.path);
  const { path, text } = file;
  if (Buffer.byteLength(text) <= WORTH_ASKING_BYTES) {
    const place = placeOf({ path, start: 1, end: text.trimEnd().split("\n").length });
    return {
      verdict: "read_whole",
      ranges: [{ place }],
      ...inquest.report(`Read ${path} whole: it is not over 19 KB.`),
    };
  }
  const { answers, seen } = await inquest.judge.judge({ state: { path }, passages: passagesOf(file) }, [
    { intent: "locate", goal: input.goal },
  ]);
  const { verdict, passage, runner_up } = answers[0] ?? { verdict: "unjudged" };
  const unseen = seen ? seen.total_passages - seen.passages : 0;
  if (unseen > 0) inquest.leaveUnjudged(`${unseen} of the ${seen?.total_passages} parts of ${path}`);
  const ranges = [passage, runner_up].flatMap((part) =>
    part ? [{ place: part.id, name: part.heading, probability: part.probability }] : [],
  );
  const [best] = ranges;
  if (verdict === "none" || !best) {
    return {
      verdict: verdict === "unjudged" ? "unjudged" : "none",
      ranges: [],
      ...inquest.report(`Search ${path} for a word that you expect there.`),
    };
  }
  const sure = verdict === "found" && (best.probability ?? 0) >= SURE;
  const shown = sure ? [best] : ranges;
  return {
    verdict: sure ? "found" : "unsure",
    ranges: shown,
    ...inquest.report(`Read ${shown.map(({ place }) => place).join(", then ")}.`),
  };
}
