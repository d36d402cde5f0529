import type { Page, PastStep, Row, TargetOperation } from "../decider.ts";
import { optionsOf } from "../dropdown.ts";
import { distinctRows, supports } from "../offer.ts";
import { namesNothing } from "./gist.ts";
import { type Clause, isEntry, SUBMIT } from "./goal.ts";
import { type Match, type Nameable, ranked, scorer } from "./match.ts";

/** A thing that can be done on a page, under the words that would name it. */
export interface Move extends Nameable {
  operation: TargetOperation;
  row: Row;
  option?: string;
}

const SEARCH = /search|query|搜索|검색/i;
/** The score of a control that is known by its kind and not by the goal's words. */
const BY_KIND = 0.9;

function moveOn(row: Row, operation: TargetOperation): Move {
  return { operation, row, label: row.label, role: row.role, context: row.context, href: row.href };
}

function movesOf(rows: Row[], operation: TargetOperation): Move[] {
  return rows.filter((row) => supports(row, operation)).map((row) => moveOn(row, operation));
}

/** Each row's natural move. A dropdown also has one for each option. */
function naturalMoves(row: Row): Move[] {
  if (supports(row, "SELECT")) {
    const move = moveOn(row, "SELECT");
    const context = `${row.label} ${row.context ?? ""}`;
    return [move, ...optionsOf(row).map((option) => ({ ...move, option, label: option, context }))];
  }
  if (supports(row, "TYPE_TEXT")) return [moveOn(row, "TYPE_TEXT")];
  return supports(row, "CLICK") ? [moveOn(row, "CLICK")] : [];
}

/** Links to one address are no rivals, whatever their labels. */
function oncePerAddress(score: (move: Move) => number, moves: Move[]): Match<Move>[] {
  const seen = new Set<string | undefined>();
  const scores = new Map(moves.map((move) => [move, score(move)]));
  const scoreOf = (move: Move): number => scores.get(move) ?? 0;
  const distinct = moves
    .filter(scoreOf)
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .filter(({ href }) => !href || /#|^javascript:/.test(href) || (!seen.has(href) && seen.add(href)));
  return ranked(distinct, scoreOf);
}

/** The moves that a clause may mean, best first. */
export function matchMoves({ intent, words }: Clause, page: Page, history: PastStep[]): Match<Move>[] {
  const rows = distinctRows(page);
  const score = scorer(words, page.title);
  // A form that was just filled is sent by its button, not by a link of the same name.
  const filled = history.slice(-1).some(isEntry);
  const byWords = (moves: Move[]): Match<Move>[] =>
    oncePerAddress((move) => score(move) * (filled && move.role === "link" ? 0.88 : 1), moves);
  const byKind = (moves: Move[], fits: (move: Move) => boolean): Match<Move>[] =>
    ranked(moves, (move) => (fits(move) ? BY_KIND : 0));
  const fields = movesOf(rows, "TYPE_TEXT");

  if (intent === "search") return byKind(fields, ({ role, label }) => SEARCH.test(`${role} ${label}`));
  if (intent === "submit") {
    const clicks = movesOf(rows, "CLICK");
    const buttons = byKind(clicks, ({ role, label }) => role === "button" && SUBMIT.test(label));
    return buttons.length > 0 ? buttons : byWords(clicks);
  }
  if (intent === "enter") {
    const moves = movesOf(rows, "PRESS_ENTER");
    const typed = history.findLast(({ operation }) => operation === "TYPE_TEXT")?.target;
    return words ? byWords(moves) : byKind(moves, ({ row }) => (typed ? row.label === typed : Boolean(row.value)));
  }
  if (intent === "type") return namesNothing(words) ? byKind(fields, () => true) : byWords(fields);
  const toggles = intent === "check" || intent === "uncheck";
  const boxes = toggles ? byWords(movesOf(rows, "CLICK").filter(({ row }) => row.checked !== undefined)) : [];
  return boxes.length > 0 || intent === "uncheck" ? boxes : byWords(rows.flatMap(naturalMoves));
}
