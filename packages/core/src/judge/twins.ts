import type { ChoiceQuestion, Content } from "../jev/questions.ts";

// Jev leans toward the first option, so every choice is asked twice, in opposite orders.

export type Option = [key: string, description: Content];

export function twinChoices(instructions: Content, options: Option[]): [ChoiceQuestion, ChoiceQuestion] {
  const asked = (ordered: Option[]): ChoiceQuestion => ({
    type: "choice",
    instructions,
    criteria: Object.fromEntries(ordered),
  });
  return [asked(options), asked(options.toReversed())];
}

export interface Vote {
  choice: string;
  probabilities: Record<string, number>;
}

export function rounded(number: number): number {
  return Math.round(number * 1000) / 1000;
}

/** The mean of both votes for each key, in the order given. */
export function meanOf(keys: string[], one: Vote, other: Vote): Map<string, number> {
  const share = ({ probabilities }: Vote, key: string): number =>
    Object.hasOwn(probabilities, key) ? (probabilities[key] ?? 0) : 0;
  return new Map(keys.map((key) => [key, rounded((share(one, key) + share(other, key)) / 2)]));
}
