import { FIELD_ITEMS, SHORTLIST_ITEMS } from "../../../../packages/core/src/table/limits.ts";
import { tokenize } from "../../../../packages/core/src/text/rank.ts";
import type { Point } from "../../links/page/act.ts";
import type { Box } from "../dom/box.ts";
import { closest, isConnected, matches } from "../dom/tree.ts";
import type { Candidate } from "./controls.ts";
import { withHoverTargets } from "./hover.ts";
import { allControls, search } from "./search.ts";
import type { Findings } from "./sweep.ts";
import type { Judge } from "./verdict.ts";
import { withoutWrappers } from "./wrappers.ts";

/** A candidate that a person could use, now or after scrolling. Only one in view has points. */
export interface Usable extends Candidate {
  box: Box;
  points?: Point[];
  score?: number;
}

/** A match that scores less than this share of the best one shares only a stray word with the query. */
const WEAKEST_MATCH = 0.4;
const MATCHES_TRIED = 400;
/** A heading that matches a goal makes a match of every control in its section. After a label's match, few are kept. */
const MATCHES_BY_PLACE = 8;
const FILLER = /\b(?:a|an|and|at|by|for|from|in|into|is|it|my|of|on|or|that|the|then|this|to|with)\b/gi;
const OPENING_VERB = /^(?:click|go to|look up|open|read about|read) /i;
const FIELD_ROLE = /^(?:textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|radio|switch)$/;

function usableOf(candidate: Candidate, judge: Judge, onConcealed?: (element: Element) => void): Usable | undefined {
  const verdict = judge.verdictOn(candidate.element);
  if (verdict.state === "in_view") return { ...candidate, box: verdict.box, points: verdict.points };
  if (verdict.state === "scrolled_away") return { ...candidate, box: verdict.box };
  if (/hidden|clipped|off_canvas/.test(verdict.state)) onConcealed?.(candidate.element);
  return undefined;
}

/** What a person could use of a sweep's findings, in page order. */
export function usableAmong({ candidates, unrendered }: Findings, judge: Judge): Usable[] {
  const concealed = [...unrendered];
  const usable = candidates.flatMap(
    (candidate) => usableOf(candidate, judge, (element) => concealed.push(element)) ?? [],
  );
  const { kept, hosts } = withHoverTargets(withoutWrappers(usable), concealed);
  // A row that is offered for hover stands before the first control that it holds or that follows it.
  const before = Map.groupBy(
    hosts.flatMap((host) => usableOf(host, judge) ?? []),
    ({ element }) => {
      let [low, high] = [0, kept.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const position = Node.prototype.compareDocumentPosition.call(element, (kept[middle] as Usable).element);
        if (position & Node.DOCUMENT_POSITION_FOLLOWING) high = middle;
        else low = middle + 1;
      }
      return kept[low];
    },
  );
  return [...kept.flatMap((one) => [...(before.get(one) ?? []), one]), ...(before.get(undefined) ?? [])];
}

/** The usable controls that match a query, anywhere on the page, best first. */
export function matchesOf(query: string, inView: Usable[], judge: Judge): Usable[] {
  const known = new Map(inView.map((one) => [one.element, one]));
  const found: Usable[] = [];
  for (const { item, score } of search(query, inView)) {
    if (score < (found[0]?.score ?? 0) * WEAKEST_MATCH) break;
    const usable = item.sign !== "frame" && (known.get(item.element) ?? awayOnly(item, judge));
    if (usable) found.push({ ...usable, score });
  }
  return found;
}

/** What is in view is known from the sweep, which has also weighed it against its wrappers. */
function awayOnly(candidate: Candidate, judge: Judge): Usable | undefined {
  const usable = isConnected(candidate.element) ? usableOf(candidate, judge) : undefined;
  return usable?.points ? undefined : usable;
}

/** The off-screen controls that best match a goal. */
export function shortlistFor(goal: string, inView: Usable[], judge: Judge): Usable[] {
  const words = goal.replace(OPENING_VERB, "").replace(FILLER, " ");
  const known = new Set(inView.map(({ element }) => element));
  const wanted = new Set(tokenize(words));
  const found: Usable[] = [];
  let byLabel = 0;
  for (const { item, score } of search(words, []).slice(0, MATCHES_TRIED + known.size)) {
    if (score < (found[0]?.score ?? 0) * WEAKEST_MATCH) break;
    const named = tokenize(item.words?.[0] ?? "").some((word) => wanted.has(word));
    if (!named && byLabel > 0 && found.length - byLabel >= MATCHES_BY_PLACE) continue;
    const usable = item.sign !== "frame" && !known.has(item.element) && awayOnly(item, judge);
    if (usable && named) byLabel++;
    if (usable && found.push({ ...usable, score }) === SHORTLIST_ITEMS) break;
  }
  return found;
}

/** The off-screen form fields, and the buttons of forms. */
export function fieldsAway(judge: Judge): Usable[] {
  const inForm = (element: Element): boolean =>
    matches(element, "[form]") || !!closest(element, (one) => matches(one, "form, [role=form]"));
  const found: Usable[] = [];
  for (const entry of allControls()) {
    const usable =
      (FIELD_ROLE.test(entry.role) || (entry.role === "button" && inForm(entry.element))) && awayOnly(entry, judge);
    if (usable && found.push(usable) === FIELD_ITEMS) break;
  }
  return found;
}

export function framesAway(judge: Judge): Usable[] {
  return allControls().flatMap((entry) => (entry.sign === "frame" && awayOnly(entry, judge)) || []);
}
