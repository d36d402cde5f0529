import { literal } from "../../../packages/core/src/text/pattern.ts";

export interface Secret {
  name: string;
  origin: string;
  value: string;
}

/** Limit: the shortest secret, in characters. A shorter one could not be told from ordinary text. */
export const MIN_SECRET_LENGTH = 4;
/** Limit: the longest secret, in characters. */
export const MAX_SECRET_LENGTH = 500;

/** Jevtab's own identifiers may hold a short numeric secret by chance, and must keep working. */
const IDENTIFIERS = new Set(["tab", "ref", "index", "closed", "kept"]);
const IDENTIFIER = /^e?\d+$/;
const OWN_NAME = /^[a-z_]+$/;
/** So may a picture. */
const PICTURE = /^(?:iVBORw0KGgo|\/9j\/|UklGR)[A-Za-z0-9+/=]{60}/;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Markdown's marks, which stand inside a secret if a part of it is bold, struck or code. */
const MARKS = "[*~`]";

function percentEncoded(character: string): string {
  return [...Buffer.from(character)].map((byte) => `%(?:25)?${byte.toString(16).padStart(2, "0")}`).join("");
}

/** One character as a URL, HTML, Markdown or JSON may write it. */
function spellings(character: string): string {
  const entity = ENTITIES[character]?.replace(/\W/g, (sign) => `(?:${sign}|${percentEncoded(sign)})`);
  const plain = character === " " ? "\\s|\\+" : `${character === "\\" ? "" : "\\\\?"}${literal(character)}`;
  return `(?:${[entity, percentEncoded(character), plain].filter(Boolean).join("|")})`;
}

/**
 * JSON doubles a backslash, CSV a quote, and a layout folds white space. A run of one of these is matched as a whole,
 * since trying each way to share it out would never end.
 */
function unitPattern(unit: string): string {
  if (/^[a-z0-9]$/i.test(unit)) return unit;
  if (/^\s/.test(unit)) return `${spellings(" ")}{1,${unit.length + 8}}`;
  return /^["\\]/.test(unit) ? `${spellings(unit.charAt(0))}{${unit.length},${unit.length * 2}}` : spellings(unit);
}

function patternOf(value: string): string {
  const characters = (value.trim().match(/\s+|\\+|"+|./gsu) ?? []).map(
    (unit, place) => (place === 0 || unit.match(MARKS) ? "" : `${MARKS}{0,4}`) + unitPattern(unit),
  );
  // A label is cut to length before it gets here, so a secret's beginning before an ellipsis counts too.
  const rest = characters.slice(MIN_SECRET_LENGTH).map((character) => `(?:${character}|(?=…))`);
  const base64 = literal(Buffer.from(value).toString("base64").replace(/=+$/, ""));
  return `${characters.slice(0, MIN_SECRET_LENGTH).join("")}${rest.join("")}|${base64}=*`;
}

/** Finds secrets in text, in any letter case, and puts `{{name}}` in their place. It needs at least one. */
export class Scrubber {
  readonly #names: string[];
  readonly #pattern: RegExp;

  constructor(secrets: Pick<Secret, "name" | "value">[]) {
    // Where one secret holds another, the longer must win.
    const sorted = secrets.toSorted((a, b) => b.value.length - a.value.length);
    this.#names = sorted.map(({ name }) => name);
    this.#pattern = new RegExp(sorted.map(({ value }) => `(${patternOf(value)})`).join("|"), "gi");
  }

  /** Which of some consecutive pieces of text hold a secret, or a part of one that runs across them. */
  touched(pieces: string[]): boolean[] {
    const text = pieces.join("");
    const covered = new Uint8Array(text.length);
    for (const match of text.matchAll(this.#pattern)) covered.fill(1, match.index, match.index + match[0].length);
    let end = 0;
    return pieces.map(({ length }) => {
      end += length;
      return covered.subarray(end - length, end).includes(1);
    });
  }

  text(text: string): string {
    return text.replace(this.#pattern, (_, ...groups) => `{{${this.#names[groups.findIndex(Boolean)]}}}`);
  }

  /** A copy of a JSON value with every string scrubbed. */
  json<T>(value: T, key = ""): T {
    if (typeof value === "string") {
      const isOurs = (IDENTIFIERS.has(key) && IDENTIFIER.test(value)) || (key === "data" && PICTURE.test(value));
      return isOurs ? value : (this.text(value) as T);
    }
    if (Array.isArray(value)) return value.map((item) => this.json(item, key)) as T;
    if (typeof value !== "object" || value === null) return value;
    // A record's fields are named by the page. Any other name is Jevtab's own.
    const named = (name: string): string => (key === "fields" || !OWN_NAME.test(name) ? this.text(name) : name);
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [named(name), this.json(item, name)])) as T;
  }
}
