import { clip } from "../text/clip.ts";
import type { Content, JevRequest, Question } from "./questions.ts";

// The service takes 32,000 tokens for the state with any one question, and 64,000 with all of them. Its tokeniser is
// not public, so the meter is an estimate and the budgets keep a margin.

/** Limit: the state and any one question, in estimated tokens. */
export const QUESTION_BUDGET = 28_000;
/** Limit: the state and all the questions of a request, in estimated tokens. */
export const REQUEST_BUDGET = 56_000;
/** The service takes 255 options, and one is always `none`. */
export const MAX_OPTIONS = 254;
export const PARALLEL_REQUESTS = 6;

const PER_REQUEST = 260;
const PER_QUESTION = 10;
const PER_OPTION = 8;

/** English letters come four to a token. Digits, punctuation and other scripts take one each. */
function weightOf(code: number): number {
  if (code <= 32) return 0;
  const lower = code | 32;
  return lower >= 97 && lower <= 122 ? 0.25 : 1;
}

export function tokensOf(content: Content | undefined): number {
  const text = typeof content === "string" ? content : content ? JSON.stringify(content) : "";
  let tokens = 0;
  for (let at = 0; at < text.length; at++) tokens += weightOf(text.charCodeAt(at));
  return Math.ceil(tokens);
}

/** Cuts text to about that many tokens. */
export function clipTokens(text: string, tokens: number): string {
  let length = 0;
  for (let used = 0; length < text.length && used < tokens; length++) used += weightOf(text.charCodeAt(length));
  return clip(text, Math.max(length, 1));
}

export function questionTokens({ instructions, criteria = {} }: Question): number {
  return Object.entries<Content>(criteria).reduce(
    (sum, [key, description]) => sum + PER_OPTION + tokensOf(key) + tokensOf(description),
    PER_QUESTION + tokensOf(instructions),
  );
}

export function requestTokens({ state, questions }: JevRequest): number {
  return Object.values(questions).reduce(
    (sum, question) => sum + questionTokens(question),
    PER_REQUEST + tokensOf(state),
  );
}

/** Whether the service would take the request whole. */
export function fits({ state, questions }: JevRequest): boolean {
  const shared = PER_REQUEST + tokensOf(state);
  let total = shared;
  return Object.values(questions).every((question) => {
    if (Object.keys(question.criteria ?? {}).length > MAX_OPTIONS + 1) return false;
    const own = questionTokens(question);
    total += own;
    return shared + own <= QUESTION_BUDGET && total <= REQUEST_BUDGET;
  });
}
