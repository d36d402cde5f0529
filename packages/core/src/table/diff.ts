import type { Observation, PageElement } from "../protocol/observation.ts";
import { without } from "../text/lines.ts";
import { renderElement, renderHeader, renderOmitted, renderProse, renderTable } from "./render.ts";

interface TableDiff {
  added: PageElement[];
  changed: PageElement[];
  removed: PageElement[];
  textAdded: string[];
  textRemoved: string[];
}

function linesBeyond(text: string, other: string): string[] {
  return without(text.split("\n"), other.split("\n")).filter(Boolean);
}

/** Rows are matched by ref, and compared as they read: one that only moved has not changed. */
function diffTables(before: Observation, after: Observation): TableDiff {
  const lines = new Map(before.elements.map((element) => [element.ref, renderElement(element)]));
  const kept = new Set(after.elements.map(({ ref }) => ref));
  return {
    added: after.elements.filter(({ ref }) => !lines.has(ref)),
    changed: after.elements.filter(
      (element) => lines.has(element.ref) && lines.get(element.ref) !== renderElement(element),
    ),
    removed: before.elements.filter(({ ref }) => !kept.has(ref)),
    textAdded: linesBeyond(after.text, before.text),
    textRemoved: linesBeyond(before.text, after.text),
  };
}

/** Whether the rows that both tables hold stand in another order, as after sorting. */
function isReordered(before: Observation, after: Observation): boolean {
  const shared = (one: Observation, other: Observation): string => {
    const refs = new Set(other.elements.map(({ ref }) => ref));
    return one.elements.flatMap(({ ref }) => (refs.has(ref) ? ref : [])).join();
  };
  return shared(before, after) !== shared(after, before);
}

/** What a reader of `before` needs in order to know `after`: the difference, or the whole table if that is shorter. */
export function renderChange(before: Observation | undefined, after: Observation): string {
  const whole = renderTable(after);
  if (!before || before.tab !== after.tab || isReordered(before, after)) return whole;
  const { added, changed, removed, textAdded, textRemoved } = diffTables(before, after);
  if (removed.length === before.elements.length && (removed.length > 0 || before.url !== after.url)) return whole;
  const lines = (sign: string, elements: PageElement[]): string[] =>
    elements.map((element) => `${sign} ${renderElement(element, after.url)}`);
  const changes = [
    ...lines("-", removed),
    ...lines("~", changed),
    ...lines("+", added),
    ...renderProse("- text", textRemoved, removed),
    ...renderProse("+ text", textAdded, added),
  ];
  const summary = changes.length > 0 ? "changes since the last table:" : "no change since the last table";
  const difference = [...renderHeader(after), summary, ...changes, ...renderOmitted(after)].join("\n");
  const untouched = after.elements.length - added.length - changed.length;
  return difference.length < whole.length || (untouched > 0 && changes.length < untouched + 3) ? difference : whole;
}
