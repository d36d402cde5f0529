import {
  OPERATIONS,
  type Operation,
  type Page,
  type Row,
  type Situation,
  TARGET_OPERATIONS,
  type TargetOperation,
} from "./decider.ts";

// What may be chosen on a page. Both providers go by it.

export function needsTarget(operation: string): operation is TargetOperation {
  return TARGET_OPERATIONS.some((known) => known === operation);
}

export function supports(row: Row, operation: TargetOperation): boolean {
  return !row.disabled && row.operations.includes(operation);
}

export function isTarget(row: Row): boolean {
  return TARGET_OPERATIONS.some((operation) => supports(row, operation));
}

/** What links have in common if either would do. One that stays on the page may run a script, so its row counts. */
function destination({ href, label, context }: Row, pageUrl: string): string | undefined {
  if (!href || /^javascript:|#[!/]?$/i.test(href) || href === pageUrl) return undefined;
  const [address] = href.split("#");
  const stays = address === "" || address === pageUrl.split("#")[0];
  return JSON.stringify([href, label.toLowerCase(), stays && context]);
}

/** Links with one destination and label count once, so that a split between them is not read as doubt. */
export function distinctRows({ elements, url }: Page): Row[] {
  const kept = new Map<string | Row, Row>();
  for (const row of elements) {
    const key = (supports(row, "CLICK") && destination(row, url)) || row;
    const earlier = kept.get(key);
    if (!earlier || (row.in_view && !earlier.in_view)) kept.set(key, row);
  }
  const rows = new Set(kept.values());
  return elements.filter((row) => rows.has(row));
}

export function possibleOperations({ page: { scroll }, without = [] }: Situation, rows: Row[]): Operation[] {
  return OPERATIONS.filter((operation) => {
    if (without.includes(operation)) return false;
    if (needsTarget(operation)) return rows.some((row) => supports(row, operation));
    if (operation === "SCROLL_DOWN") return !scroll || scroll.y + scroll.viewport < scroll.height - 1;
    if (operation === "SCROLL_UP") return scroll !== undefined && scroll.y > 0;
    return true;
  });
}

export function fieldsOf({ fields, page }: Situation): Row[] {
  return fields ?? page.elements.filter((row) => supports(row, "TYPE_TEXT") || supports(row, "SELECT"));
}
