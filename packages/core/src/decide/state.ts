import { clipTokens } from "../jev/tokens.ts";
import type { Part } from "../jev/tournament.ts";
import { quote, renderElement } from "../table/render.ts";
import { clip, oneLine } from "../text/clip.ts";
import { maskText } from "../text/mask.ts";
import { tokenize } from "../text/rank.ts";
import type { Choosing, Page, Row } from "./decider.ts";

// How a page is described to Jev. The state is JSON, so that no text from the page can pose as the goal or as a row.

/** Limit: the page's text in one request to Jev, in estimated tokens. */
const TEXT_TOKENS = 3000;
/** Limit: the latest steps of a history that Jev is shown. */
const RECENT_STEPS = 10;
const STEP_LENGTH = 400;
const LABEL_LENGTH = 160;
const OPTIONS_SHOWN = 8;
const LINK_CONTEXT_LENGTH = 40;
const CONTEXT_JOINT = " · ";

function short(text: string, length = LABEL_LENGTH): string {
  return clip(oneLine(text), length);
}

/** The model reads an option's key, so a plain id is its own. Any other gets its number, which no plain id looks like. */
export function keyFor(id: string, place: number | string): string {
  const plain = /^(?!(?:none|abstain)$)[a-z\d@][\w.:-]{0,39}$/i.test(id) && (id.length < 10 || maskText(id) === id);
  return plain ? id : `#${place}`;
}

function lineOf(row: Row, context?: string): string {
  const { options = [], options_omitted = 0, role, label, value, message } = row;
  return renderElement({
    ...row,
    rect: { x: 0, y: 0, width: 0, height: 0 },
    ref: keyFor(row.ref, row.index),
    href: undefined,
    role: short(role, 40),
    message: message && short(message),
    label: short(label),
    context,
    value: value && short(value),
    options: row.options?.slice(0, OPTIONS_SHOWN).map((option) => short(option, 40)),
    options_omitted: options_omitted + Math.max(0, options.length - OPTIONS_SHOWN),
  });
}

/** `link "About"`. */
export function nameOf({ role, label }: Pick<Row, "role" | "label">): string {
  return `${short(role, 40)} ${JSON.stringify(short(label))}`;
}

/**
 * Where a row stands. What tells it from a twin is in its option. The sentence around a link in view is in the page's
 * text, and a link off screen that has a word of the goal speaks for itself.
 */
function contextOf({ role, label, context = "", in_view }: Row, goalWords: Set<string>): string {
  const [place = ""] = context.split(CONTEXT_JOINT);
  if (role !== "link" || place.length <= LINK_CONTEXT_LENGTH) return short(place);
  return in_view || tokenize(label).some((word) => goalWords.has(word)) ? "" : short(place, LINK_CONTEXT_LENGTH);
}

/** One line a row. A context that neighbours share is said once, with their lines indented below it. */
function tableOf(rows: Row[], goal: string): string {
  const goalWords = new Set(tokenize(goal));
  const contexts = rows.map((row) => contextOf(row, goalWords));
  const lines = rows.flatMap((row, at) => {
    const context = contexts[at];
    if (context && context === contexts[at - 1]) return ` ${lineOf(row)}`;
    if (context && context === contexts[at + 1]) return [`in ${quote(context)}:`, ` ${lineOf(row)}`];
    return lineOf(row, context);
  });
  return lines.join("\n");
}

/** Describes rows as options: role and label, and for twins the parts of the context that set them apart. */
export function describer(rows: Row[]): (row: Row) => string {
  const partsOf = ({ context }: Row): string[] => [...new Set(context?.split(CONTEXT_JOINT))];
  const counts = new Map<string, number>();
  const countOf = (...key: string[]): number => counts.get(JSON.stringify(key)) ?? 0;
  for (const row of rows)
    for (const key of [[row.label], ...partsOf(row).map((part) => [row.label, part])])
      counts.set(JSON.stringify(key), countOf(...key) + 1);
  return (row) => {
    const { label } = row;
    const telling = partsOf(row).filter((part) => label === "" || countOf(label, part) < countOf(label));
    const context = short(telling.join(CONTEXT_JOINT));
    return context ? `${nameOf(row)} in ${JSON.stringify(context)}` : nameOf(row);
  };
}

/** Tells whether a line is just the label of a row, or those of several neighbours, as a menu bar's is. */
function repeaterOf(rows: Row[]): (line: string) => boolean {
  const places = new Map<string | undefined, number[]>();
  for (const [place, { label }] of rows.entries()) {
    const [word] = label.split(" ", 1);
    places
      .set(word, places.get(word) ?? [])
      .get(word)
      ?.push(place);
  }
  const spells = (line: string, first: number): boolean => {
    let spelt = "";
    for (let place = first; place < rows.length && line.startsWith(spelt); place++) {
      spelt = `${spelt} ${rows[place]?.label}`.trim();
      if (spelt === line) return true;
    }
    return false;
  };
  return (line) => places.get(line.split(" ", 1)[0])?.some((first) => spells(line, first)) ?? false;
}

/** A share of the page's text, without the lines that only repeat the rows. */
function proseOf({ text }: Page, rows: Row[], { index, count }: Part): string {
  const size = Math.ceil(text.length / count);
  const repeats = repeaterOf(rows);
  const lines = text.slice(index * size, (index + 1) * size).split("\n");
  return clipTokens(lines.filter((line) => !repeats(line)).join("\n"), TEXT_TOKENS);
}

function stepOf(step: unknown): unknown {
  const text = typeof step === "string" ? step : JSON.stringify(step);
  return text.length > STEP_LENGTH ? clip(text, STEP_LENGTH) : step;
}

function scrollOf({ scroll }: Page): string | undefined {
  if (!scroll || scroll.height <= scroll.viewport || !Number.isFinite(scroll.height)) return undefined;
  return `${Math.round((100 * scroll.y) / (scroll.height - scroll.viewport))}%`;
}

type Brief = Pick<Choosing, "goal" | "guidance" | "page" | "history">;

/** The state of a request that lists `rows`, and a share of the page's text. */
export function stateOf({ goal, guidance, page, history = [] }: Brief, rows: Row[], part: Part): object {
  return {
    goal,
    guidance: guidance || undefined,
    steps_taken: history.length > 0 ? history.slice(-RECENT_STEPS).map(stepOf) : undefined,
    ...(page && {
      url: clip(page.url, 300),
      title: short(page.title),
      scrolled: scrollOf(page),
      page_text: proseOf(page, rows, part) || undefined,
      elements: rows.length > 0 ? tableOf(rows, goal) : undefined,
    }),
  };
}
