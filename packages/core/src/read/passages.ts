import type { Ask } from "../judge/asks.ts";
import { inquiriesOf } from "../judge/inquiries.ts";
import type { Passage, Source } from "../judge/source.ts";
import { byRelevance } from "../judge/windows.ts";
import { clip } from "../text/clip.ts";
import { textLength } from "../text/length.ts";
import { rank } from "../text/rank.ts";
import type { Block } from "./blocks.ts";
import { cutAt } from "./paging.ts";
import { headingLevel, linkedIn } from "./tree.ts";

/** Blocks are joined into a passage up to this length, and a longer block is cut at twice it. */
const PASSAGE_LENGTH = 600;
const HEADING_LENGTH = 100;
const HEADINGS_KEPT = 3;
/** More text than the judge sends in all its windows. */
const SHORTLIST_LENGTH = 150_000;

export interface PagePassage extends Passage {
  /** The nearest heading or term alone. */
  title: string;
  /** The characters that are in links. */
  linked: number;
}

function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = cutAt(text, start, PASSAGE_LENGTH * 2);
    yield text.slice(start, end).trim();
    start = end;
  }
}

/** Cuts a page at its headings and terms, and between blocks. Each passage knows the headings above it. */
export function passagesOf(blocks: Block[]): PagePassage[] {
  const passages: PagePassage[] = [];
  const headings: string[] = [];
  let open: PagePassage | undefined;
  let before: Block | undefined;
  for (const block of blocks) {
    const { kind, text, owner, twigs, term } = block;
    if (!text) continue;
    if (kind === "heading") {
      headings.length = headingLevel(owner.mark) - 1;
      headings.push(clip(text, HEADING_LENGTH));
    }
    const leads = before?.kind === "term" || (before?.kind === "heading" && kind !== "heading");
    if (!leads && (kind === "heading" || kind === "term" || term !== before?.term)) open = undefined;
    const linked = linkedIn(twigs);
    for (const piece of piecesOf(text)) {
      const room = leads ? PASSAGE_LENGTH * 3 : PASSAGE_LENGTH;
      if (open && open.text.length + piece.length <= room) open.text += `\n${piece}`;
      else {
        const own = kind === "term" ? text : term;
        const path = [...headings.filter(Boolean), ...(own ? [clip(own, HEADING_LENGTH)] : [])].slice(-HEADINGS_KEPT);
        const heading = path.join(" > ") || undefined;
        open = { id: `p${passages.length + 1}`, heading, text: piece, title: path.at(-1) ?? "", linked: 0 };
        passages.push(open);
      }
      open.linked += (linked * piece.length) / text.length;
    }
    before = block;
  }
  return passages;
}

/** The passages that match, best first. A list of links, such as a table of contents, names things and answers little. */
export function bestPassages(passages: PagePassage[], query: string): PagePassage[] {
  return rank(query, passages, ({ text, title }) => [text, title])
    .map(({ item, score }) => ({ item, score: score * (1 - (0.6 * item.linked) / item.text.length) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

export function plain({ id, heading, text }: Passage): Passage {
  return { id, heading, text };
}

/** The passages that the judge could reach for these asks, in page order. The rest need not leave the browser. */
export function shortlist(passages: Passage[], asks: Ask[]): Required<Pick<Source, "passages" | "omitted">> {
  const total = textLength(passages);
  const taken = new Set<number>();
  let room = SHORTLIST_LENGTH;
  for (const place of total <= room ? passages.keys() : byRelevance(passages, inquiriesOf(asks))) {
    room -= passages[place]?.text.length ?? 0;
    if (room < 0) break;
    taken.add(place);
  }
  const kept = passages.filter((_, place) => taken.has(place)).map(plain);
  return { passages: kept, omitted: { passages: passages.length - kept.length, characters: total - textLength(kept) } };
}
