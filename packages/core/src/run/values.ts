import type { Page, Row } from "../decide/decider.ts";
import type { Condition } from "../protocol/run/condition.ts";
import { oneLine } from "../text/clip.ts";
import { inPath, inQuery, masker, maskPage, maskRow, unmask } from "./mask.ts";

export interface Value {
  name: string;
  /** Absent for a secret, whose text only the browser's side ever holds. */
  text?: string;
  /** It was quoted in the goal, so it is used only when a field is to be filled anyway. */
  quoted?: boolean;
  /** The field that it was entered in. */
  field?: Row;
  /** The caller has resumed since, with other values. If the page cleared the field meanwhile, it is filled again. */
  again?: boolean;
}

/** A shorter text, such as "2", is on most pages by chance, and is hidden only in its own field. */
const SHORTEST_ECHO = 3;
const MOST_QUOTED = 8;
const QUOTED =
  /"([^"{}\n]{1,150})"|[“「]([^”」{}\n]{1,150})[”」]|(?<![\p{L}\p{N}])['‘]([^'’{}\n]{1,150})['’](?![\p{L}\p{N}])/gu;

/** Whether a value says to tick a checkbox or to clear it, or undefined if it says neither. */
export function tickOf(text: string): boolean | undefined {
  if (/^(true|yes|y|on|checked|1)$/i.test(text.trim())) return true;
  return /^(false|no|n|off|unchecked|0)$/i.test(text.trim()) ? false : undefined;
}

function isSameField(one: Row | undefined, other: Row): boolean {
  return one?.role === other.role && one.label === other.label && one.context === other.context;
}

/** A job's named values: which are still to be entered, and how to keep their text out of what is sent or saved. */
export class Values {
  readonly #values = new Map<string, Value>();
  #mask = masker([], SHORTEST_ECHO);
  #isOffered = (_name: string): boolean => true;

  /** Adds values, and says whether any is new. One whose text has changed has to be entered again. */
  give(texts: Record<string, string> = {}, secrets: string[] = []): boolean {
    const given: Value[] = [
      ...Object.entries(texts).map(([name, text]) => ({ name, text })),
      ...secrets.map((name) => ({ name })),
    ];
    const fresh = given.filter(({ name, text }) => !this.#values.has(name) || this.named(name)?.text !== text);
    for (const value of fresh.length > 0 ? this.all : []) value.again = value.field !== undefined;
    for (const value of fresh) this.#values.set(value.name, value);
    this.#mask = masker(this.#private(), SHORTEST_ECHO);
    return fresh.length > 0;
  }

  /** Makes what this goal quotes, and no earlier goal, into optional values. Each is its own name. */
  quote(goal: string): void {
    const texts = [...goal.matchAll(QUOTED)].map((match) => match.slice(1).join("")).slice(0, MOST_QUOTED);
    for (const { name, text = "", quoted } of this.all) if (quoted && !texts.includes(text)) this.#values.delete(name);
    for (const text of texts) {
      const name = `"${oneLine(text)}"`;
      if (!this.all.some((value) => value.text === text)) this.#values.set(name, { name, text, quoted: true });
    }
  }

  get all(): Value[] {
    return [...this.#values.values()];
  }

  get pending(): Value[] {
    return this.all.filter(({ name, field, quoted }) => !field && (quoted || this.#isOffered(name)));
  }

  /** Starts a workflow's next goal. Its `own` values are pending even if an earlier step has entered them. */
  offer(own: string[], isShared: (name: string) => boolean): void {
    this.#isOffered = (name) => own.includes(name) || isShared(name);
    for (const value of this.all) if (value.quoted || own.includes(value.name)) value.field = undefined;
  }

  named(name: string): Value | undefined {
    return this.#values.get(name);
  }

  /** The value that went into this field, or into the same field before the page was drawn again. */
  enteredIn(field: Row): Value | undefined {
    const { all } = this;
    return all.find((value) => value.field?.ref === field.ref) ?? all.find((value) => isSameField(value.field, field));
  }

  mask(text: string): string {
    return this.#mask(text);
  }

  maskRow(row: Row): Row {
    const value = row.value ? this.all.find(({ field }) => field?.ref === row.ref) : undefined;
    return maskRow(row, this.#mask, value?.quoted ? undefined : value?.name);
  }

  maskPage(page: Page): Page {
    return maskPage(page, this.#mask, (row) => this.maskRow(row));
  }

  /** A condition with names for values, short ones too: "2 seats booked" has to follow the number of seats. */
  maskCondition({ text, url }: Condition): Condition {
    return { text: text && masker(this.#private(), 1)(text), url: url && this.maskUrl(url) };
  }

  maskUrl(url: string): string {
    return url.replace(/(?<=^\w+:\/\/[^/]+)\/.*/s, this.#mask);
  }

  unmask(template: string): string {
    return unmask(template, (name) => this.named(name)?.text);
  }

  unmaskUrl(template: string): string {
    return unmask(template, (name, at) => {
      const text = this.named(name)?.text;
      return text && (/^[^#]*\?[^#]*$/.test(template.slice(0, at)) ? inQuery(text) : inPath(text));
    });
  }

  /** The texts to hide. A yes or a no for a checkbox says nothing, and is a word on many pages. */
  #private(): [string, string][] {
    return this.all.flatMap(({ name, text, quoted }) =>
      text === undefined || quoted || (tickOf(text) !== undefined && !/\d/.test(text)) ? [] : [[name, text]],
    );
  }
}
