import { rank, tokenize } from "../text/rank.ts";
import type { Grounded } from "./answers.ts";
import { LOCAL_CANNOT } from "./budget.ts";
import type { Inquiry } from "./inquiries.ts";
import type { Passage } from "./source.ts";

/** The share of the goal's words that a passage must hold, and the lead that it needs over the next. */
const COVERAGE = 0.6;
const LEAD = 1.2;

export function unjudged(reason: string): Grounded {
  return { finding: { verdict: "unjudged", reason }, seen: [] };
}

/** Words can find a passage. They cannot tell what it means, nor that no passage serves, nor give a probability. */
export function judgeLocally({ about, words }: Inquiry, passages: Passage[]): Grounded {
  if (about.intent !== "locate") return unjudged(LOCAL_CANNOT);
  const [best, next] = rank(words, passages, ({ text, heading = "" }) => [text, heading]);
  const held = new Set(tokenize(`${best?.item.heading ?? ""} ${best?.item.text ?? ""}`));
  const wanted = tokenize(words);
  const covered = wanted.filter((word) => held.has(word)).length >= wanted.length * COVERAGE;
  if (!best || !covered || best.score < (next?.score ?? 0) * LEAD) {
    return unjudged("No one passage clearly matches the goal's words, and the local provider can do no more.");
  }
  return { finding: { verdict: "found", passage: best.item }, seen: [...passages.keys()] };
}
