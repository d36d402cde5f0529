import { EventEmitter, once } from "node:events";
import type {
  Odds,
  TimelineChanges,
  TimelineEntry,
  TimelineNote,
} from "../../../packages/core/src/protocol/links/host/panel.ts";
import { clip } from "../../../packages/core/src/text/clip.ts";

// The history behind the diagnostics panel. It lives in the host's memory alone, and ends with the browser.

/** Limit: the decisions and actions that the panel's timeline keeps. */
const MAX_ENTRIES = 200;
/** Limit: the requests to Jev that the panel's timeline keeps, in characters. The oldest go first. */
const MAX_SENT = 2 * 1000 * 1000;
const ODDS_KEPT = 5;
const TEXT_KEPT = 500;

interface Kept {
  entry: TimelineEntry;
  sent: string[];
  revision: number;
}

const kept: Kept[] = [];
const changes = new EventEmitter().setMaxListeners(0);
let lastId = 0;
let revision = 0;

/** Adds to the timeline. The function that it returns adds what is known later, such as the effect. */
export function record(note: TimelineNote): (more: Partial<TimelineNote>) => void {
  const item: Kept = {
    entry: { id: ++lastId, at: Date.now(), method: note.method, task: note.task, requests: 0 },
    sent: [],
    revision,
  };
  if (kept.push(item) > MAX_ENTRIES) kept.shift();
  const amend = ({ sent, timing, ...rest }: Partial<TimelineNote>): void => {
    Object.assign(item.entry, bounded(rest), timing && { timing: { ...item.entry.timing, ...timing } });
    if (sent) {
      item.entry.requests = sent.length;
      item.sent = [...sent];
      trimSent();
    }
    item.revision = announce();
  };
  amend(note);
  return amend;
}

export async function changesAfter(after: number | undefined, signal: AbortSignal): Promise<TimelineChanges> {
  if (after === revision) await once(changes, "change", { signal });
  const entries = kept.filter((item) => item.revision > (after ?? 0)).map(({ entry }) => entry);
  return { revision, first: kept[0]?.entry.id ?? lastId + 1, entries };
}

export function sentFor(id: number): string[] {
  return kept.find(({ entry }) => entry.id === id)?.sent ?? [];
}

export function clearTimeline(): void {
  kept.length = 0;
  announce();
}

/** A note cut down to what the panel shows. */
export function bounded<Note extends Partial<TimelineNote>>(note: Note): Note {
  const fields = Object.entries(note).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(fields.map(([name, value]) => [name, typeof value === "string" ? short(value) : value])),
    ...(note.operations && { operations: best(note.operations) }),
    ...(note.candidates && { candidates: best(note.candidates) }),
    ...(note.error && { error: { code: note.error.code, message: short(note.error.message) } }),
  } as Note;
}

function short(text: string): string {
  return clip(text, TEXT_KEPT);
}

function best(all: Odds[]): Odds[] {
  return all
    .filter(({ probability }) => probability > 0)
    .sort((a, b) => b.probability - a.probability)
    .slice(0, ODDS_KEPT)
    .map(({ label, probability }) => ({ label: short(label), probability }));
}

function trimSent(): void {
  let room = MAX_SENT;
  for (const { sent } of kept.toReversed()) {
    for (let index = sent.length - 1; index >= 0; index--) {
      room -= sent[index]?.length ?? 0;
      if (room < 0) sent.splice(index, 1);
    }
  }
}

function announce(): number {
  revision++;
  changes.emit("change");
  return revision;
}
