import * as z from "zod";
import { JevtabError } from "../protocol/errors.ts";
import { parse } from "../protocol/parse.ts";
import { clip } from "../text/clip.ts";
import type { Answer, JevReply, JevRequest, Question, Questions } from "./questions.ts";
import { requestTokens } from "./tokens.ts";
import { usageOf } from "./usage.ts";

// Gateways add fields and leave some out, so only what is used must be there.

const probability = z.number().min(0).max(1);
const distribution = { confidence: probability.nullish(), probabilities: z.record(z.string(), probability) };
const count = z.number().nonnegative().nullish();

const reply = z.object({
  model: z.string().max(200).nullish(),
  answers: z.record(z.string(), z.unknown()),
  usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
});
const choice = z.object({ type: z.literal("choice"), choice: z.string(), ...distribution });
const noul = z.object({ type: z.literal("noul"), noul: probability });
const score = z.object({
  type: z.literal("score"),
  score: z.number(),
  legend: z.unknown().optional(),
  ...distribution,
});

/** Probabilities lie on a grid of 0.01, and the choice may sit one step below the largest. */
const GRID = 0.01;

function invalid(id: string, cause: string): JevtabError {
  return new JevtabError("model_invalid_response", `Jev's answer to "${clip(id, 80)}" ${cause}.`);
}

function checkDistribution(id: string, keys: string[], probabilities: Record<string, number>): void {
  const offered = new Set(keys);
  const given = Object.entries(probabilities);
  if (given.some(([key]) => !offered.has(key))) throw invalid(id, "gives a probability to what was not offered");
  const excess = given.reduce((sum, [, share]) => sum + share, -1);
  const rounding = GRID * (2 + given.length / 2);
  if (excess > rounding || (given.length === keys.length && excess < -rounding))
    throw invalid(id, "has probabilities that do not add up to 1");
}

/** How far a probability stands above chance, which is how the service defines confidence. */
function aboveChance(share: number, options: number): number {
  return options === 1 ? 1 : Math.max(0, Math.round(((share * options - 1) / (options - 1)) * 100) / 100);
}

function answerTo(id: string, question: Question, given: unknown): Answer {
  const read = <S extends z.ZodType>(schema: S): z.output<S> =>
    parse(schema, given, `Jev's answer to "${clip(id, 80)}"`, "model_invalid_response");
  if (question.type === "noul") return read(noul);

  const keys = Object.keys(question.criteria);
  const answer = question.type === "choice" ? read(choice) : read(score);
  if (answer.type === "choice" && !keys.includes(answer.choice))
    throw new JevtabError("model_invalid_choice", `Jev's answer to "${clip(id, 80)}" was not one of the options.`);
  checkDistribution(id, keys, answer.probabilities);
  const largest = Math.max(0, ...Object.values(answer.probabilities));
  const chosen = answer.type === "choice" ? (answer.probabilities[answer.choice] ?? 0) : largest;
  if (chosen < largest - 2.5 * GRID) throw invalid(id, "contradicts its own probabilities");
  if (answer.type === "score" && (answer.score < 0 || answer.score > keys.length - 1))
    throw invalid(id, "is off the scale");
  return { ...answer, confidence: answer.confidence ?? aboveChance(chosen, keys.length) };
}

/** Checks a reply's body against the request that it answers. */
export function readReply<Q extends Questions>(
  request: JevRequest<Q> & { model: string },
  body: unknown,
): Omit<JevReply<Q>, "sent"> {
  const { model, answers, usage } = parse(reply, body, "Jev's reply", "model_invalid_response");
  const checked = Object.entries(request.questions).map(([id, question]) => [id, answerTo(id, question, answers[id])]);
  // A request whose count is withheld still costs money.
  const input_tokens = usage?.input_tokens ?? requestTokens(request);
  return {
    model: model ?? request.model,
    answers: Object.fromEntries(checked),
    usage: usageOf(input_tokens, usage?.output_tokens ?? 0),
  };
}
