import { isDeepStrictEqual } from "node:util";
import type { EntryItem } from "../plan/items.ts";
import type { Added, Format } from "./format.ts";
import { json } from "./json.ts";
import { toml } from "./toml.ts";

/** How to take an entry out again: it was either added, or the user's own with some keys replaced. */
export interface EntryUndo {
  /** The command that was written. An entry with another one has become the user's. */
  command: string;
  added?: Added;
  /** The earlier source of each replaced key, or null for a key that was absent. */
  replaced?: Record<string, string | null>;
  /** What the file held in place of a document: white space, or null if there was no file. */
  void?: string | null;
}

type Place = Pick<EntryItem, "path" | "at">;

function formatOf(path: string): Format {
  return path.endsWith(".toml") ? toml : json;
}

function documentOf(text: string | undefined, format: Format): string {
  return text?.trim() ? text : format.empty;
}

export function entryIn(text: string | undefined, { path, at }: Place): Record<string, unknown> | undefined {
  const format = formatOf(path);
  return format.valueAt(documentOf(text, format), at) as Record<string, unknown> | undefined;
}

/** Whether an entry starts our server. Flags that the user has added after ours are theirs to keep. */
export function startsServer(entry: Record<string, unknown> | undefined, { server }: EntryItem): boolean {
  const args = Array.isArray(entry?.args) ? entry.args.slice(0, server.args.length) : [];
  return entry?.command === server.command && isDeepStrictEqual(args, server.args);
}

function edit(text: string, item: EntryItem, earlier?: EntryUndo): { text: string; undo: EntryUndo } {
  const format = formatOf(item.path);
  const { command } = item.server;
  const entry = entryIn(text, item);
  if (entry === undefined) {
    const { text: edited, added } = format.add(text, item.at, { ...item.server, ...item.settings });
    return { text: edited, undo: { command, added } };
  }
  // An entry that is ours but not on record is from an install whose state folder was deleted.
  if (startsServer(entry, item)) return { text, undo: earlier ?? { command } };
  const keys = Object.entries(item.server).map(([key, value]) => ({ key, path: [...item.at, key], value }));
  const replaced = Object.fromEntries(keys.map(({ key, path }) => [key, format.sourceAt(text, path) ?? null]));
  return {
    text: keys.reduce((rest, { path, value }) => format.put(rest, path, format.sourceOf(value)), text),
    undo: { command, replaced },
  };
}

export function addEntry(
  text: string | undefined,
  item: EntryItem,
  earlier?: EntryUndo,
): { text: string; undo: EntryUndo } {
  const edited = edit(documentOf(text, formatOf(item.path)), item, earlier);
  // TOML forbids a table below an inline one, which only shows when the result is parsed.
  entryIn(edited.text, item);
  return text?.trim() ? edited : { ...edited, undo: { ...edited.undo, void: text ?? null } };
}

/** The text without our entry, or undefined if the file itself came with the entry and holds nothing else. */
export function removeEntry(text: string | undefined, place: Place, undo: EntryUndo): string | undefined {
  if (text === undefined || entryIn(text, place)?.command !== undo.command) return text;
  const format = formatOf(place.path);
  const restore = (rest: string, [key, source]: [string, string | null]): string =>
    source === null ? format.remove(rest, [...place.at, key]) : format.put(rest, [...place.at, key], source);
  const rest = undo.replaced
    ? Object.entries(undo.replaced).reduceRight(restore, text)
    : format.remove(text, place.at, undo.added);
  return undo.void !== undefined && rest.trim() === format.empty.trim() ? (undo.void ?? undefined) : rest;
}
