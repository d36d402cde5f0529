import { sizeOf } from "./paging.ts";
import type { ListRow, PageRecord } from "./results.ts";

interface Row extends ListRow {
  content: string;
}

/** How many rows before a join must match as well. */
const JOIN_LENGTH = 30;
/** In pixels. */
const SAME_PLACE = 2;
/** Fewer rows than this do not show that a list's links tell its records apart. */
const TELLING_BATCH = 3;

function withContent(rows: ListRow[]): Row[] {
  return rows.map((row) => ({ ...row, content: JSON.stringify(row.record) }));
}

function distance(one: Row, other: Row): number {
  return Math.abs((one.y ?? 0) - (other.y ?? 0));
}

function sameName(one: Row, other: Row): boolean {
  return (one.key ?? one.place) !== undefined && one.key === other.key && one.place === other.place;
}

function mostlyAlike(one: Row, other: Row): boolean {
  const fields = Object.entries(one.record.fields);
  return fields.filter(([name, text]) => other.record.fields[name] === text).length >= fields.length / 2;
}

/**
 * Where the last row of `before` stands in `now`, or -1. Content alone cannot say, since rows may look alike, so the
 * page's own numbering decides among the matches, and then the position. A row whose text ticks is known by position.
 */
function joinOf(before: Row[], now: Row[]): number {
  const last = before.at(-1);
  if (!last) return -1;
  const matches = (place: number): boolean =>
    now
      .slice(Math.max(0, place + 1 - Math.min(JOIN_LENGTH, before.length)), place + 1)
      .every(({ content }, at, run) => content === before.at(at - run.length)?.content);
  // A view that lies wholly below the last row holds it only if the list has shifted, which a twin cannot show.
  const hasTwin = before.some((row) => row !== last && row.content === last.content);
  if ((now[0]?.y ?? 0) > (last.y ?? 0) + SAME_PLACE && !now.some((row) => sameName(row, last)) && hasTwin) return -1;
  const joins = now.filter(({ content }, place) => content === last.content && matches(place));
  const join =
    joins.sort(
      (a, b) => Number(sameName(b, last)) - Number(sameName(a, last)) || distance(a, last) - distance(b, last),
    )[0] ?? now.find((row) => (distance(row, last) <= SAME_PLACE || sameName(row, last)) && mostlyAlike(row, last));
  return join ? now.indexOf(join) : -1;
}

/** Whether `now` begins with the row after the last of `before`. */
function follows(before: Row[], [first, second]: Row[]): boolean {
  const last = before.at(-1);
  if (!last || !first) return true;
  if (last.place !== undefined) return first.place === last.place + 1;
  const gap = (first.y ?? 0) - (last.y ?? 0);
  return gap > 0 && gap < 1.5 * distance(first, second ?? last);
}

/** The records of one collection. */
export class Gathered {
  readonly records: PageRecord[] = [];
  duplicates = 0;
  size = 0;
  #view: Row[] = [];
  readonly #pages = new Set<string>();
  readonly #named = new Set<string>();
  /** No two rows that came together have had the same key or links. */
  #namesTell = true;

  /** The rows of a view that come after those of the last, or undefined where rows between the two were missed. */
  after(rows: ListRow[]): ListRow[] | undefined {
    const now = withContent(rows);
    const join = joinOf(this.#view, now);
    return join >= 0 || follows(this.#view, now) ? rows.slice(join + 1) : undefined;
  }

  /** The new rows after a click, which may have added to the list or replaced it. */
  afterClick(rows: ListRow[], kind: "next" | "more"): ListRow[] {
    const now = withContent(rows);
    const added = kind === "more" && joinOf(this.#view, now) >= 0;
    const kept = rows.length >= this.#view.length && pageOf(now.slice(0, this.#view.length)) === pageOf(this.#view);
    if (kept) return rows.slice(this.#view.length);
    if (added) return this.after(rows) ?? [];
    return this.#pages.has(pageOf(now)) ? [] : rows;
  }

  /** Keeps the fresh rows of a view, apart from those that the page itself names as records already kept. */
  add(view: ListRow[], fresh: ListRow[], { moved }: { moved: boolean }): number {
    this.#view = withContent(view);
    if (fresh.length === view.length) this.#pages.add(pageOf(this.#view));
    const batch = this.#view.slice(view.length - fresh.length);
    const names = batch.map(({ key, record }) => key ?? record.links.map(({ url }) => url).join(" "));
    this.#namesTell &&= new Set(names).size === names.length;
    const before = this.records.length;
    batch.forEach(({ key, place, content, record }, at) => {
      const told = key !== undefined || (batch.length >= TELLING_BATCH && !moved);
      const name = this.#namesTell && names[at] && `${key ?? place} ${content}`;
      if (name && told && this.#named.has(name)) this.duplicates++;
      else {
        this.records.push(record);
        this.size += sizeOf(record);
      }
      if (name) this.#named.add(name);
    });
    return this.records.length - before;
  }
}

function pageOf(rows: Row[]): string {
  return rows.map(({ key, place, content }) => `${key} ${place} ${content}`).join("\n");
}
