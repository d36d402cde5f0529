import pLimit from "p-limit";
import { hasCode, JevtabError } from "../protocol/errors.ts";
import type { ChoiceAnswer, ChoiceQuestion, Content, JevClient, JevRequest } from "./questions.ts";
import { fits, MAX_OPTIONS, PARALLEL_REQUESTS } from "./tokens.ts";

/** One of `count` equal shares of whatever the state holds besides the options, such as a page's text. */
export interface Part {
  index: number;
  count: number;
}

export interface Options<T> {
  options: T[];
  key(option: T): string;
  describe(option: T): Content;
  instructions: Content;
  /** The description of the option that says that no other fits. */
  none?: Content;
  /** Its key, where that is not `none`. */
  noneKey?: string;
}

export interface Contest<T> extends Options<T> {
  state(chunk: T[], part: Part): string | object;
}

export interface Outcome<T> {
  winner: T | undefined;
  confidence: number;
  /** The probability that no option fits. */
  none: number;
  /** The winner first, then the others that have any probability. */
  ranking: { option: T; probability: number }[];
}

interface Heat<T> extends Outcome<T> {
  size: number;
  part: Part;
}

/** Limit: how often a request that the service finds too long is split again. */
export const MAX_SPLITS = 3;
const NONE = "none";
const FINALISTS_PER_HEAT = 3;
const FINALIST_PROBABILITY = 0.1;
const WHOLE: Part = { index: 0, count: 1 };

export function choiceAmong<T>(among: Options<T>): ChoiceQuestion {
  const { options, key, describe, instructions, none = "None of these", noneKey = NONE } = among;
  const criteria = [...options.map((option) => [key(option), describe(option)]), [noneKey, none]];
  return { type: "choice", instructions, criteria: Object.fromEntries(criteria) };
}

/** The answer's `choice` wins, even where another option's probability is as high or a little higher. */
export function outcomeOf<T>({ options, key, noneKey = NONE }: Options<T>, answer: ChoiceAnswer): Outcome<T> {
  const winner = options.find((option) => key(option) === answer.choice);
  const probabilities = new Map(Object.entries(answer.probabilities));
  const ranking = options
    .map((option) => ({ option, probability: probabilities.get(key(option)) ?? 0 }))
    .filter(({ option, probability }) => probability > 0 || option === winner)
    .sort((a, b) => Number(b.option === winner) - Number(a.option === winner) || b.probability - a.probability);
  return { winner, confidence: answer.confidence, none: probabilities.get(noneKey) ?? 0, ranking };
}

function requestFor<T>(contest: Contest<T>, options: T[], part: Part): JevRequest<{ pick: ChoiceQuestion }> {
  return { state: contest.state(options, part), questions: { pick: choiceAmong({ ...contest, options }) } };
}

/** Equal chunks in order. Where there are more chunks than options, an option is in several. */
function chunked<T>(options: T[], count: number): T[][] {
  const start = (index: number): number => Math.floor((index * options.length) / count);
  return Array.from({ length: count }, (_, index) =>
    options.slice(start(index), Math.max(start(index + 1), start(index) + 1)),
  );
}

function tooLong(): JevtabError {
  return new JevtabError("model_too_many_tokens", "The state and its options are more than Jev takes, even in parts.");
}

/** Asks of every option once, in as few requests as fit. The first failure stops the others. */
async function heats<T>(
  jev: JevClient,
  contest: Contest<T>,
  { least, within }: { least: number; within: Part },
  signal: AbortSignal | undefined,
): Promise<Heat<T>[]> {
  const partOf = (whole: Part, index: number, count: number): Part => ({
    index: whole.index * count + index,
    count: whole.count * count,
  });
  const { options } = contest;
  let count = Math.max(least, Math.ceil(options.length / MAX_OPTIONS));
  const allFit = (): boolean =>
    chunked(options, count).every((chunk, index) => fits(requestFor(contest, chunk, partOf(within, index, count))));
  while (!allFit()) {
    if (count >= options.length) throw tooLong();
    count = Math.min(options.length, Math.ceil(count * 1.25));
  }

  const limit = pLimit(PARALLEL_REQUESTS);
  const failed = new AbortController();
  const stop = signal ? AbortSignal.any([signal, failed.signal]) : failed.signal;
  async function heat(chunk: T[], part: Part, splits: number): Promise<Heat<T>[]> {
    try {
      const { answers } = await limit(() => {
        stop.throwIfAborted();
        return jev.ask(requestFor(contest, chunk, part), stop);
      });
      return [{ ...outcomeOf({ ...contest, options: chunk }, answers.pick), size: chunk.length, part }];
    } catch (thrown) {
      if (!hasCode(thrown, "model_too_many_tokens") || splits === MAX_SPLITS) {
        failed.abort(thrown);
        throw thrown;
      }
      const halves = chunked(chunk, 2).map((half, index) => heat(half, partOf(part, index, 2), splits + 1));
      return (await Promise.all(halves)).flat();
    }
  }
  const first = chunked(options, count).map((chunk, index) => heat(chunk, partOf(within, index, count), 0));
  return (await Promise.all(first)).flat();
}

/** A heat sends on at most a quarter of its options, or one, so that the rounds end. They keep their order. */
function finalistsOf<T>(options: T[], results: Heat<T>[]): T[] {
  const best = results.flatMap(({ ranking, winner, size }) =>
    ranking
      .filter(({ option, probability }) => option === winner || probability >= FINALIST_PROBABILITY)
      .slice(0, Math.min(FINALISTS_PER_HEAT, Math.ceil(size / 4))),
  );
  const through = new Set(best.map(({ option }) => option));
  return options.filter((option) => through.has(option));
}

/** The best few of each of at least two chunks, for a caller that holds its own final. */
export async function finalists<T>(jev: JevClient, contest: Contest<T>, signal?: AbortSignal): Promise<T[]> {
  if (contest.options.length === 0) return [];
  return finalistsOf(contest.options, await heats(jev, contest, { least: 2, within: WHOLE }, signal));
}

/** Picks among any number of options: by one request if they fit, or else by heats and a final among the best. */
export async function tournament<T>(jev: JevClient, contest: Contest<T>, signal?: AbortSignal): Promise<Outcome<T>> {
  let { options } = contest;
  let within = WHOLE;
  for (let stalls = 0; stalls < 2; ) {
    const results = options.length > 0 ? await heats(jev, { ...contest, options }, { least: 1, within }, signal) : [];
    const [first] = results;
    if (first && results.length === 1) return first;
    const best = finalistsOf(options, results);
    const least = (field: "confidence" | "none"): number => Math.min(1, ...results.map((heat) => heat[field]));
    if (best.length === 0)
      return { winner: undefined, confidence: least("confidence"), none: least("none"), ranking: [] };
    if (best.length === options.length) stalls++;
    options = best;
    // The final gets the smallest share that a heat needed, so that it is not refused as they were.
    within = { index: 0, count: Math.max(...results.map(({ part }) => part.count)) };
  }
  throw tooLong();
}
