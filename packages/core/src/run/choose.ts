import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Lane } from "./lane.ts";

export interface Offer {
  id: string;
  description: string;
  target?: Row;
}

/** What the decider is told of the job, with names in place of values. */
export function situationOf(lane: Lane, page: Observation, goal = lane.goal ?? "") {
  const { values, guidance, history } = lane;
  return { goal: values.mask(goal), guidance: guidance && values.mask(guidance), page: values.maskPage(page), history };
}

/** Lets the decider pick one of a closed list. An abstention has no offer, and no confidence. */
export async function chooseAmong<T extends Offer>(
  lane: Lane,
  offers: T[],
  goal?: string,
): Promise<{ offer?: T; confidence: number }> {
  const options = offers.map(({ id, description }) => ({ id, description: lane.values.mask(description) }));
  const choosing = { ...situationOf(lane, await lane.page(), goal), options };
  const { id, confidence, probabilities } = await lane.ask((decider, signal) => decider.choose(choosing, signal));
  const ranked = offers.flatMap(({ id, target }) =>
    target ? { element: target, probability: probabilities[id] ?? 0 } : [],
  );
  lane.offer(
    ranked.filter(({ probability }) => probability > 0).sort((one, other) => other.probability - one.probability),
  );
  const offer = offers.find((offer) => offer.id === id);
  return { offer, confidence: offer ? confidence : 0 };
}
