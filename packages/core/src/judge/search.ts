import type { JevClient } from "../jev/questions.ts";
import { hasCode, JevtabError } from "../protocol/errors.ts";
import type { Grounded } from "./answers.ts";
import type { Inquiry } from "./inquiries.ts";
import { unjudged } from "./local.ts";
import { askRound } from "./round.ts";
import type { Passage, Source } from "./source.ts";
import { byRelevance, textOf, type Window, windowOf } from "./windows.ts";

/** `settled` is false where the budget or a failure ended the search early, so that the finding is not cached. */
type Outcome = Grounded & { settled?: boolean };

/** The most tokens of passages in one request. It is well under Jev's limit, since irrelevant text misleads it. */
const WINDOW_TOKENS = 8000;
/** The most windows in which a question is asked. */
const WINDOWS = 3;
/** How often a window is halved when Jev finds it too large. */
const HALVINGS = 2;

function nextWindow(passages: Passage[], seen: Set<number>, inquiries: Inquiry[], tokens: number): Window {
  const unseen = (places: Iterable<number>): number[] => [...places].filter((place) => !seen.has(place));
  const rest = unseen(passages.keys());
  const whole = windowOf(passages, rest, tokens);
  return whole.places.length === rest.length
    ? whole
    : windowOf(passages, unseen(byRelevance(passages, inquiries)), tokens);
}

/** Asks about the most relevant passages, and then about the next, for as long as a question stays open. */
export async function search(jev: JevClient, source: Source, inquiries: Inquiry[]): Promise<Map<Inquiry, Outcome>> {
  const readsPassages = ({ about }: Inquiry): boolean => source.into !== undefined || about.intent === "locate";
  const outcomes = new Map<Inquiry, Outcome>();
  const seen = new Set<number>();
  let cut = Boolean(source.omitted?.passages);
  for (let open = inquiries, asked = 0, halved = 0; open.length > 0; ) {
    const passages = open.some(readsPassages) ? (source.passages ?? []) : [];
    const { shown, places, clipped } = nextWindow(passages, seen, open, WINDOW_TOKENS / 2 ** halved);
    const text = passages.length > 0 && { [source.into ?? "passages"]: textOf(shown) };
    const round = await askRound(jev, { ...source.state, ...text }, shown, open);
    const tooLarge = [...round.values()].every((found) => hasCode(found, "model_too_many_tokens"));
    if (text && tooLarge && halved++ < HALVINGS) continue;

    for (const place of places) seen.add(place);
    cut ||= clipped;
    const unread = seen.size < passages.length;
    const goesOn = ++asked < WINDOWS && unread;
    open = [];
    for (const [inquiry, found] of round) {
      const earlier = outcomes.get(inquiry);
      if (found instanceof JevtabError) {
        outcomes.set(inquiry, earlier ?? unjudged(found.message));
        continue;
      }
      // A later window that says nothing on the subject does not undo one that touched it.
      const finding = found.verdict === "not_addressed" ? (earlier?.finding ?? found) : found;
      const partial = (readsPassages(inquiry) && (cut || unread)) || undefined;
      const settled = !(goesOn && readsPassages(inquiry) && inquiry.open?.includes(finding.verdict));
      outcomes.set(inquiry, { finding: { ...finding, partial }, seen: [...seen], settled });
      if (!settled) open.push(inquiry);
    }
  }
  return outcomes;
}
