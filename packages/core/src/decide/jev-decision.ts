import pLimit from "p-limit";
import type { JevClient } from "../jev/questions.ts";
import { PARALLEL_REQUESTS } from "../jev/tokens.ts";
import { type Contest, finalists, MAX_SPLITS, type Options, type Outcome, tournament } from "../jev/tournament.ts";
import { hasCode, JevtabError } from "../protocol/errors.ts";
import { Ballot, dropdownOptions, type Votes } from "./ballot.ts";
import type { TargetOperation } from "./decider.ts";
import { type Decision, type Finding, LEADING, type Placement, type Row, type Situation } from "./decider.ts";
import { distinctRows, fieldsOf, isTarget, needsTarget, supports } from "./offer.ts";
import { fieldOptions, targetOptions } from "./questions.ts";
import { stateOf } from "./state.ts";

type Signal = AbortSignal | undefined;

function contestOn(situation: Situation, options: Options<Row>): Contest<Row> {
  return { ...options, state: (chunk, part) => stateOf(situation, chunk, part) };
}

/** Casts the ballot. Where the table is too large for one, heats first cut it down to their best. */
async function vote(jev: JevClient, situation: Situation, signal: Signal): Promise<Votes> {
  let rows = distinctRows(situation.page);
  let splits = 0;
  for (;;) {
    const ballot = new Ballot(situation, rows, { index: 0, count: 2 ** splits });
    try {
      if (ballot.fits) return await ballot.cast(jev, signal);
    } catch (thrown) {
      if (!hasCode(thrown, "model_too_many_tokens") || splits++ === MAX_SPLITS) throw thrown;
    }
    const targets = rows.filter(isTarget);
    const best =
      targets.length > 2 ? await finalists(jev, contestOn(situation, targetOptions("any", targets)), signal) : targets;
    if (!ballot.fits && best.length === rows.length)
      throw new JevtabError("model_too_many_tokens", "The goal, guidance and history leave no room for the page.");
    rows = best;
  }
}

async function place(jev: JevClient, situation: Situation, votes: Votes, signal: Signal): Promise<Placement[]> {
  const { values = [] } = situation;
  const alone = (name: string): Promise<Outcome<Row>> =>
    tournament(jev, contestOn(situation, fieldOptions(name, fieldsOf(situation))), signal);
  const outcomes = votes.fields ?? (await pLimit(PARALLEL_REQUESTS).map(values, alone));
  return values.map((name, at) => ({ name, element: outcomes[at]?.winner, confidence: outcomes[at]?.confidence ?? 0 }));
}

/** Looks for the target among the elements that the first table left out. */
async function lookFurther(
  jev: JevClient,
  situation: Situation,
  operation: TargetOperation,
  signal: Signal,
): Promise<Outcome<Row> | undefined> {
  const page = await situation.widen?.();
  if (!page) return undefined;
  const offered = new Set(situation.page.elements.map(({ ref }) => ref));
  const rest = distinctRows(page).filter((row) => supports(row, operation) && !offered.has(row.ref));
  if (rest.length === 0) return undefined;
  return tournament(jev, contestOn({ ...situation, page }, targetOptions(operation, rest)), signal);
}

function chooseOption(jev: JevClient, situation: Situation, dropdown: Row, signal: Signal): Promise<Outcome<string>> {
  return tournament(
    jev,
    { ...dropdownOptions(dropdown), state: (_, part) => stateOf(situation, [dropdown], part) },
    signal,
  );
}

export async function decideWithJev(jev: JevClient, situation: Situation, signal: Signal): Promise<Finding<Decision>> {
  const votes = await vote(jev, situation, signal);
  const { operation, operationAnswer, irreversible } = votes;
  const fields = await place(jev, situation, votes, signal);
  const common = { operation_probabilities: operationAnswer.probabilities, fields, irreversible };
  if (!votes.target || !needsTarget(operation))
    return { ...common, operation, confidence: operationAnswer.confidence, candidates: [] };

  // Placed values are entered first and the question is asked again, so nothing more is spent on this answer.
  const final = fields.every(({ element }) => !element);
  const further = final && !votes.target.winner ? await lookFurther(jev, situation, operation, signal) : undefined;
  const { winner: target, ranking, confidence: sure } = further ?? votes.target;
  const confidence = Math.min(operationAnswer.confidence, sure);
  const candidates = ranking.slice(0, LEADING).map(({ option, probability }) => ({ element: option, probability }));
  if (!target) {
    const note = `Jev chose ${operation}, but none of the elements.`;
    return { ...common, operation: "BLOCKED", confidence, candidates, note };
  }
  const decision = { ...common, operation, target, confidence, candidates };
  if (operation !== "SELECT" || !final) return decision;
  const option = votes.option ?? (await chooseOption(jev, situation, target, signal));
  if (option.winner === undefined) return decision;
  return { ...decision, option: option.winner, confidence: Math.min(confidence, option.confidence) };
}
