const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(String.raw`([${CJK}]+)|(?:(?![${CJK}])[\p{L}\p{N}\p{M}])+`, "gu");
const NOT_ASCII = /[^\0-\x7f]/;
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** Lower case, with accents and full-width forms made plain. Every token of a text is a substring of its folding. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** The start that a word's singular and plural share: `categor` for both `category` and `categories`. */
function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=...)(?:ies|ie|y|(?<=s|x|ch|sh)es?|(?<![su])s)$/, "") : word;
}

function addTokens(tokens: string[], folded: string, withCharacters: boolean): string[] {
  if (!NOT_ASCII.test(folded)) {
    for (const word of folded.match(/[a-z0-9]+/g) ?? []) tokens.push(stem(word));
    return tokens;
  }
  for (const [run, unspaced] of folded.matchAll(RUNS)) {
    if (!unspaced) {
      tokens.push(stem(run));
      continue;
    }
    const characters = [...run];
    characters.forEach((character, at) => {
      if (withCharacters || characters.length === 1) tokens.push(character);
      if (at > 0) tokens.push(characters[at - 1] + character);
    });
  }
  return tokens;
}

/** Words, and pairs of characters for scripts that do not put spaces round their words or particles. */
export function tokenize(text: string): string[] {
  return addTokens([], fold(text), false);
}

export interface Ranked<T> {
  item: T;
  score: number;
}

/**
 * The items that share a word with the query, best first, by BM25. Each field weighs half of the one before it.
 * There is no index to build: only a text that holds one of the query's words as a substring is split into words.
 */
export function rank<T>(
  query: string,
  items: readonly T[],
  fieldsOf: (item: T) => string | readonly string[],
): Ranked<T>[] {
  const terms = [...new Set(tokenize(query))];
  if (terms.length === 0) return [];
  const anyTerm = new RegExp(terms.map((term) => (NOT_ASCII.test(term) ? term : `(?<![a-z0-9])${term}`)).join("|"));
  const places = new Map(terms.map((term, place) => [term, place]));
  // A query of one character must find it inside a longer word.
  const withCharacters = terms.some((term) => [...term].length === 1 && NOT_ASCII.test(term));
  const totalLengths: number[] = [];
  const matched: { item: T; hits: { term: number; field: number; length: number }[] }[] = [];
  for (const item of items) {
    const fields = fieldsOf(item);
    const hits: (typeof matched)[number]["hits"] = [];
    (typeof fields === "string" ? [fields] : fields).forEach((text, field) => {
      totalLengths[field] = (totalLengths[field] ?? 0) + text.length;
      const folded = fold(text);
      if (!anyTerm.test(folded)) return;
      for (const token of addTokens([], folded, withCharacters)) {
        const term = places.get(token);
        if (term !== undefined) hits.push({ term, field, length: text.length });
      }
    });
    if (hits.length > 0) matched.push({ item, hits });
  }

  const holders = terms.map(() => 0);
  const weighed = matched.map(({ item, hits }) => {
    const frequencies = new Map<number, number>();
    for (const { term, field, length } of hits) {
      const relativeLength = (length * items.length) / (totalLengths[field] ?? 1);
      const weight = 0.5 ** field / (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relativeLength);
      frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
    }
    for (const term of frequencies.keys()) holders[term] = (holders[term] ?? 0) + 1;
    return { item, frequencies };
  });
  const rarity = holders.map((count) => Math.log(1 + (items.length - count + 0.5) / (count + 0.5)));
  return weighed
    .map(({ item, frequencies }) => {
      let score = 0;
      for (const [term, frequency] of frequencies) {
        score += ((rarity[term] ?? 0) * frequency * (SATURATION + 1)) / (frequency + SATURATION);
      }
      return { item, score };
    })
    .sort((one, other) => other.score - one.score);
}
