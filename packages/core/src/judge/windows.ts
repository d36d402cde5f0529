import { clipTokens, MAX_OPTIONS, tokensOf } from "../jev/tokens.ts";
import { rank } from "../text/rank.ts";
import type { Inquiry } from "./inquiries.ts";
import type { Passage, Shown } from "./source.ts";

/** What a passage's key and quotes add to it. */
const TOKENS_AROUND = 8;
/** How many passages count as a source's opening. */
const OPENING = 5;

/** Takes from each list in turn, so that every question gets its best passages before any gets its lesser ones. */
function* inTurn(lists: number[][]): Generator<number> {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  for (let turn = 0; turn < longest; turn++) yield* lists.flatMap((list) => list[turn] ?? []);
}

/** The places of all passages, the most relevant first. Those that match nothing follow in their own order. */
export function byRelevance(passages: Passage[], inquiries: Inquiry[]): Set<number> {
  const places = [...passages.keys()];
  const fieldsOf = (place: number): string[] => [passages[place]?.text ?? "", passages[place]?.heading ?? ""];
  const rankings = inquiries.map(({ words }) => rank(words, places, fieldsOf).map(({ item }) => item));
  if (inquiries.some(({ general }) => general)) rankings.unshift(places.slice(0, OPENING));
  return new Set([...inTurn(rankings), ...places]);
}

export interface Window {
  shown: Shown;
  places: number[];
  /** A passage too long for any window was cut short. */
  clipped: boolean;
}

/** The first of `wanted` that fit in `tokens`, put back in the source's order. */
export function windowOf(passages: Passage[], wanted: Iterable<number>, tokens: number): Window {
  const taken = new Map<number, Passage>();
  let left = tokens;
  let clipped = false;
  for (const place of wanted) {
    const passage = passages[place];
    if (!passage || taken.size === MAX_OPTIONS) break;
    left -= tokensOf(passage.text) + tokensOf(passage.heading ?? "") + TOKENS_AROUND;
    if (left < 0 && taken.size > 0) break;
    clipped = left < 0;
    taken.set(place, clipped ? { ...passage, text: clipTokens(passage.text, tokens) } : passage);
  }
  const ordered = [...taken].sort(([a], [b]) => a - b);
  return {
    shown: new Map(ordered.map(([place, passage]) => [`p${place + 1}`, passage])),
    places: ordered.map(([place]) => place),
    clipped,
  };
}

/** The passages as Jev reads them: plain text, which costs less than JSON objects. A heading is given once. */
export function textOf(shown: Shown): string {
  let last: string | undefined;
  const parts = [...shown].map(([key, { heading, text }]) => {
    const title = heading && heading !== last ? `# ${heading}\n` : "";
    last = heading;
    return `${title}[${key}] ${text}`;
  });
  return parts.join("\n\n");
}
