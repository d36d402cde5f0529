/**
 * Edits a config file as text, so that its comments, order and layout stay. Values go in and out as source text.
 * Each function throws if the text cannot be parsed.
 */
export interface Format {
  /** The text of a file that sets nothing. */
  empty: string;
  valueAt(text: string, path: string[]): unknown;
  sourceAt(text: string, path: string[]): string | undefined;
  sourceOf(value: unknown): string;
  /** Sets one key of an entry that exists. */
  put(text: string, path: string[], source: string): string;
  /** Adds an entry, and the parents that it lacks. */
  add(text: string, path: string[], entry: Record<string, unknown>): { text: string; added: Added };
  /** Removes an entry or a key. Given what `add` said, it is the exact inverse of `add`. */
  remove(text: string, path: string[], added?: Added): string;
}

export interface Added {
  /** The number of parents that were there before. */
  parents: number;
  /** The white space that the entry took the place of. */
  blank?: string;
}

export function lineEndOf(text: string): string {
  return text.includes("\r") ? "\r\n" : "\n";
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
  return `${text.slice(0, start)}${inserted}${text.slice(end)}`;
}

export function dig(value: unknown, path: string[]): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], value);
}
