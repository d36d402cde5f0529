import { gistOf } from "./gist.ts";
import { isCjk, termsOf } from "./terms.ts";

/** Something that words can name. */
export interface Nameable {
  label: string;
  role?: string;
  /** The words around it: its row, section or group. */
  context?: string;
  href?: string;
}

export interface Match<T> {
  item: T;
  /** How fully and how uniquely the words name it. It is a measure of overlap, not a chance of being right. */
  strength: number;
}

/** A goal that says one of these is not met by a control that lacks it. */
const DECISIVE = new Set(
  termsOf(
    "not don never except without but other cheapest newest oldest latest largest smallest highest lowest most least " +
      "delete edit cancel add buy pay send download upload share save close archive rename copy print export reply",
  ),
);
const ROLE_WORDS: [RegExp, RegExp][] = [
  [/\blink\b|链接|링크/i, /^link$/],
  [/\bbutton\b|按钮|버튼/i, /button$/],
  [/\btab\b/i, /^tab$/],
  [/\bcheckbox\b/i, /checkbox$/],
  [/\b(?:field|box)\b|输入框|입력란/i, /box$/],
];

/** The count in "Cart (2)" is no part of the name. */
const BADGE = /(?<=\S) ?\(\d+\)$/;

/** What a word of the goal counts for, by where it is found. */
const WEIGHTS = { label: 1, context: 0.95, href: 0.8, page: 0.8 };
/** The score that "none of these" competes with, and how steeply a lead turns into a share. */
const NONE_SCORE = 0.6;
const STEEPNESS = 25;
/** Words that match prove no intent, so no strength reaches 1. */
const CEILING = 0.95;
/** Below this the provider abstains. */
export const CLEAR = 0.55;

/** Pairs of characters also straddle two words, so a pair counts as found where each character is in a found one. */
function weigher(wanted: string[], places: [Set<string>, number][]): (term: string) => number {
  const direct = (term: string): number => places.find(([terms]) => terms.has(term))?.[1] ?? 0;
  const found = wanted.filter((term) => isCjk(term) && direct(term) > 0).join("");
  return (term) => direct(term) || (isCjk(term) && [...term].every((one) => found.includes(one)) ? WEIGHTS.context : 0);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Scores how well some words name a thing, from 0 to about 1. `around` is what the whole page is about. */
export function scorer(words: string, around = ""): (thing: Nameable) => number {
  const { wanted, optional, said, verb } = gistOf(words);
  const pageTerms = new Set(termsOf(around).filter((term) => !DECISIVE.has(term)));
  const role = ROLE_WORDS.find(([word]) => word.test(words))?.[1];

  return (thing) => {
    const label = termsOf(thing.label.replace(BADGE, ""));
    if (!label.some((term) => wanted.includes(term))) return 0;
    const weights = wanted.map(
      weigher(wanted, [
        [new Set(label), WEIGHTS.label],
        [new Set(termsOf(thing.context ?? "")), WEIGHTS.context],
        [new Set(termsOf(thing.href?.replace(/^\w+:\/\/[^/]*/, "") ?? "")), WEIGHTS.href],
        [pageTerms, WEIGHTS.page],
      ]),
    );
    const missing = wanted.filter((_, at) => weights[at] === 0);
    if (missing.some((term) => DECISIVE.has(term) || /\d/.test(term))) return 0;
    const named = mean(label.map(weigher(label, [[said, 1]])));
    const misfit = role && thing.role && !role.test(thing.role) ? 0.9 : 1;
    // "Add item" names "Add item" better than it names "Add".
    const fuller = label.some((term) => optional.includes(term)) ? 1.1 : 1;
    // A row's context repeats its other controls. So a label that is the whole phrase beats one that needs its
    // context, and so does the label that has the verb.
    const whole = wanted.length > 1 && named === 1 && weights.every((weight) => weight === WEIGHTS.label) ? 1.1 : 1;
    const beside = verb && weights[0] === WEIGHTS.context ? 0.9 : 1;
    return mean(weights) * 0.9 ** missing.length * (0.65 + 0.35 * named) * misfit * fuller * whole * beside;
  };
}

/** The items that score, best first. A close rival lowers the leader's strength as much as a poor score does. */
export function ranked<T>(items: T[], score: (item: T) => number): Match<T>[] {
  const scored = items.map((item) => ({ item, score: score(item) })).filter(({ score }) => score > 0);
  const weight = (value: number): number => Math.exp(STEEPNESS * (value - 1));
  const total = scored.reduce((sum, { score }) => sum + weight(score), weight(NONE_SCORE));
  return scored
    .sort((a, b) => b.score - a.score)
    .map(({ item, score }) => ({
      item,
      strength: Math.round((100 * CEILING * Math.min(1, score) * weight(score)) / total) / 100,
    }));
}

export function clearOf<T>([best]: Match<T>[]): Match<T> | undefined {
  return best && best.strength >= CLEAR ? best : undefined;
}
