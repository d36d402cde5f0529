import type { Row } from "../decide/decider.ts";
import type { Target } from "../protocol/run/recipe.ts";
import { oneLine } from "../text/clip.ts";
import { isField } from "./fields.ts";
import type { Lane } from "./lane.ts";
import type { Values } from "./values.ts";

/** How a recipe names an element: by what a person sees, never by an id or a class. */
export function targetOf(row: Row, { values, seen }: Lane): Target {
  const { role, label: name, context, frame } = values.maskRow(row);
  const alike = seen?.elements.filter((other) => other.role === row.role && other.label === row.label) ?? [];
  return { role, name, context, twin: (alike.length > 1 && !onlyOne(alike)) || undefined, frame };
}

export function isSameWording(one: string, other: string): boolean {
  return oneLine(one).toLowerCase() === oneLine(other).toLowerCase();
}

/** The one row, where links to one place count as one. */
export function onlyOne(rows: Row[]): Row | undefined {
  const [first] = rows;
  const isPlace = first?.href !== undefined && !/^javascript:|#$/.test(first.href);
  return rows.length === 1 || (isPlace && rows.every(({ href }) => href === first.href)) ? first : undefined;
}

/** New wrappers can add to a context or take from it. A context with nothing left of the old one is another row's. */
function isAkin(one: string | undefined, other: string | undefined): boolean {
  if (!one || !other) return true;
  const parts = other.split(" · ");
  return one.split(" · ").some((part) => parts.some((otherPart) => isSameWording(part, otherPart)));
}

/** The one usable element that a recipe's target names. A lone "Delete" in another row is not the one. */
export function findTarget({ role, name, context, twin, frame }: Target, rows: Row[], values: Values): Row | undefined {
  const [label, within] = [values.unmask(name), values.unmask(context ?? "")];
  const alike = rows.filter(
    (row) => row.role === role && !row.disabled && !row.frame === !frame && isSameWording(row.label, label),
  );
  const exact = onlyOne(alike.filter((row) => isSameWording(row.context ?? "", within)));
  const lone = twin ? undefined : onlyOne(alike);
  // The words round a field are hints and messages, which come and go.
  return exact ?? (lone && (isField(lone) || isAkin(lone.context, within)) ? lone : undefined);
}

/** The same element in a later table: by its ref, or as the only one that reads the same. */
export function findAgain(row: Row, rows: Row[]): Row | undefined {
  const alike = rows.filter(
    ({ role, label, context }) => role === row.role && label === row.label && context === row.context,
  );
  return rows.find(({ ref }) => ref === row.ref) ?? (alike.length === 1 ? alike[0] : undefined);
}
