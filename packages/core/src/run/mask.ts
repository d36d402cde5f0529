import type { Page, Row } from "../decide/decider.ts";
import { oneLine } from "../text/clip.ts";
import { literal } from "../text/pattern.ts";
import { isField } from "./fields.ts";

/** Only this much of a long text is searched for, since a page may show it cut short. */
const HEAD = 40;
/** From this length, a text in another letter case is still taken for the value, and not for the page's own word. */
const DISTINCTIVE = 8;

const WORD = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
const WORD_CHARACTER = new RegExp(WORD, "u");
const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

export function inQuery(text: string): string {
  const query = new URLSearchParams();
  query.set("", text);
  return query.toString().slice(1);
}

export function inPath(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** The forms in which a page or a URL may repeat a text. */
function spellingsOf(text: string): string[] {
  const whole = oneLine(text);
  const cases = whole.length >= DISTINCTIVE ? [whole.toLowerCase(), whole.toUpperCase()] : [];
  const lines = text.split("\n").map(oneLine);
  return [whole, ...cases, ...lines.filter((line) => line.length >= DISTINCTIVE), inQuery(text), inPath(text)];
}

/** "Ann" is not found in "Annual". Scripts without spaces between words have no such edges. */
function patternOf(head: string, isWhole: boolean): string {
  const before = WORD_CHARACTER.test(head.slice(0, 1)) ? `(?<!${WORD})` : "";
  const after = isWhole && WORD_CHARACTER.test(head.slice(-1)) ? `(?!${WORD})` : "";
  return before + literal(head) + after;
}

/** Gives a function that puts `{{name}}` wherever a text of at least `shortest` characters appears. */
export function masker(texts: Iterable<[name: string, text: string]>, shortest: number): (text: string) => string {
  const spellings = [...texts]
    .filter(([, text]) => oneLine(text).length >= shortest)
    .flatMap(([name, text]) => [...new Set(spellingsOf(text))].slice(0, 20).map((spelling) => ({ name, spelling })))
    .map((entry) => ({ ...entry, head: [...entry.spelling.slice(0, HEAD * 2)].slice(0, HEAD).join("") }))
    .sort((one, other) => other.spelling.length - one.spelling.length);
  if (spellings.length === 0) return (text) => text;
  const patterns = spellings.map(({ head, spelling }) => patternOf(head, head === spelling));
  const search = new RegExp([PLACEHOLDER.source, ...new Set(patterns)].join("|"), "gu");

  return (text) => {
    let [masked, end] = ["", 0];
    for (let found = search.exec(text); found; found = search.exec(text)) {
      const { 0: head, index } = found;
      const alike = spellings.filter((entry) => entry.head === head);
      const match = alike.find(({ spelling }) => text.startsWith(spelling, index)) ?? alike[0];
      if (!match) continue;
      masked += `${text.slice(end, index)}{{${match.name}}}`;
      for (end = index; end < text.length && text[end] === match.spelling[end - index]; ) end++;
      search.lastIndex = end;
    }
    return masked + text.slice(end);
  };
}

/** Puts text in place of each `{{name}}` for which `textOf` gives one. */
export function unmask(template: string, textOf: (name: string, at: number) => string | undefined): string {
  return template.replace(PLACEHOLDER, (whole, name: string, at: number) => textOf(name, at) ?? whole);
}

export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []);
}

export function maskRow(row: Row, mask: (text: string) => string, holds?: string): Row {
  const masked = (text: string | undefined): string | undefined => text && mask(text);
  return {
    ...row,
    // A field keeps its own label even where a value has the same words, or its value could not find it.
    label: isField(row) ? row.label : mask(row.label),
    value: holds !== undefined && row.value ? `{{${holds}}}` : masked(row.value),
    context: masked(row.context),
    group: masked(row.group),
    message: masked(row.message),
    href: masked(row.href),
    options: row.options?.map(mask),
  };
}

export function maskPage(page: Page, mask: (text: string) => string, row: (row: Row) => Row): Page {
  const { url, title, text, scroll, omitted, elements } = page;
  return { url: mask(url), title: mask(title), text: mask(text), scroll, omitted, elements: elements.map(row) };
}
