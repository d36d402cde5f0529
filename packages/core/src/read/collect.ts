import { hasCode, JevtabError, toJevtabError } from "../protocol/errors.ts";
import { sleep, stopwatch } from "../time.ts";
import { Gathered } from "./gathered.ts";
import { MAX_CHARS } from "./request.ts";
import type { Collection, ListRow, ListView, PageRecord, PageTotal } from "./results.ts";

/** A page with a list on it. Its clicks and scrolls are ordinary actions. */
export interface ListPage {
  /** Without a shape, it finds the list. */
  look(shape: string[] | undefined): Promise<ListView>;
  click(ref: string): Promise<unknown>;
  scroll(ref: string | undefined, pixels: number): Promise<unknown>;
}

export interface Bounds {
  max_pages: number;
  max_records: number;
  /** Aborts at the time bound. The page's calls must honour it. */
  deadline: AbortSignal;
  /** How long to wait for rows that may be on their way, in milliseconds. */
  patience?: number;
}

export interface Collected extends Collection {
  records: PageRecord[];
  page_total?: PageTotal;
}

type Stop = Collection["stopped"];

/** A page that says that it is busy is given this many times the patience. */
const BUSY_PATIENCE = 5;

class Collector {
  readonly gathered = new Gathered();
  pages = 1;
  total: PageTotal | undefined;
  readonly #page: ListPage;
  readonly #bounds: Required<Bounds>;
  #view: ListView;
  /** What has brought more rows so far. */
  readonly #grows = new Set<"scroll" | "click">();

  constructor(page: ListPage, bounds: Bounds, view: ListView) {
    this.#page = page;
    this.#bounds = { patience: 3000, ...bounds };
    this.#view = view;
  }

  async run(progress: (records: number, pages: number) => void): Promise<Stop> {
    await this.#start();
    for (;;) {
      const { records, size } = this.gathered;
      progress(records.length, this.pages);
      if (records.length > this.#bounds.max_records) return "max_records";
      if (size > MAX_CHARS) return "max_size";
      const stop = await this.#round();
      if (stop) return stop;
    }
  }

  /** A virtual list shows only the rows near its scroll position, so collecting begins at the top. */
  async #start(): Promise<void> {
    const { rows, scroller } = this.#view;
    if (scroller.scrolled > 0) {
      await this.#page.scroll(scroller.ref, -scroller.scrolled);
      const top = rows[0]?.y ?? 0;
      await this.#await((now) => ((now[0]?.y ?? top) < top ? now : []), this.#bounds.patience / 10);
    }
    if (this.#view.loading) await this.#await((now) => now, this.#bounds.patience);
    this.#keep(this.#view.rows);
  }

  async #round(): Promise<Stop | undefined> {
    const before = this.#view.scroller;
    const fresh = await this.#scrollOn();
    if (fresh.length > 0) {
      const { scrolled, left, height } = this.#view.scroller;
      const loaded = scrolled + left - before.scrolled - before.left > height / 4;
      if (loaded && this.pages >= this.#bounds.max_pages) return "max_pages";
      this.pages += Number(loaded);
      this.#grows.add("scroll");
      return this.#keep(fresh, !loaded) ? undefined : "nothing_new";
    }
    const { pager } = this.#view;
    if (!pager) return this.gathered.records.length < (this.total?.count ?? 0) ? "nothing_new" : "end";
    if (this.pages >= this.#bounds.max_pages) return "max_pages";
    if (this.gathered.records.length >= this.#bounds.max_records) return "max_records";
    await this.#page.click(pager.ref);
    this.#grows.add("click");
    const turned = await this.#await((rows) => this.gathered.afterClick(rows, pager.kind), this.#bounds.patience);
    if (turned.length === 0) return "nothing_new";
    this.pages++;
    return this.#keep(turned) ? undefined : "nothing_new";
  }

  /** The rows that scrolling brings. Waiting for them is slow, so it waits only where they are likely. */
  async #scrollOn(): Promise<ListRow[]> {
    const { ref, left, step } = this.#view.scroller;
    const paged = this.#grows.has("click") && !this.#grows.has("scroll");
    const complete = this.gathered.records.length === this.total?.count;
    if (left > 1 && !paged) await this.#page.scroll(ref, step);
    const patience = paged ? 0 : this.#bounds.patience / (complete || this.#view.pager ? 10 : 1);
    const fresh = await this.#awaitNext(patience);
    const rest = this.#view.scroller.left;
    if (fresh.length > 0 || paged || complete || this.#view.pager || rest <= 1) return fresh;
    // Some pages load more only at their very end, below a tall footer.
    await this.#page.scroll(ref, rest);
    return this.#awaitNext(patience);
  }

  async #awaitNext(patience: number): Promise<ListRow[]> {
    const fresh = await this.#await((rows) => this.gathered.after(rows) ?? [], patience);
    if (fresh.length > 0 || this.gathered.after(this.#view.rows)) return fresh;
    throw new JevtabError("page_changed", "The list jumped or was replaced, so rows would have been missed.", {
      fix: "Wait until the list has loaded, and collect again.",
    });
  }

  /** Looks until there are fresh rows and the page has done loading them, or patience runs out. */
  async #await(freshOf: (rows: ListRow[]) => ListRow[], patience: number): Promise<ListRow[]> {
    const elapsed = stopwatch();
    for (let pause = 8; ; pause = Math.min(pause * 2, 250)) {
      const started = elapsed();
      const view = await this.#page.look(this.#view.shape).catch((thrown) => {
        if (!hasCode(thrown, "page_changed") || started > this.#bounds.patience * BUSY_PATIENCE) throw thrown;
      });
      if (view) {
        this.#view = { ...view, shape: this.#view.shape };
        const fresh = freshOf(view.rows);
        if (fresh.length > 0 && !view.loading) return fresh;
        const waiting = view.busy || view.loading;
        if (started >= (waiting ? this.#bounds.patience * BUSY_PATIENCE : patience)) return fresh;
      }
      await sleep(pause, this.#bounds.deadline);
    }
  }

  #keep(fresh: ListRow[], moved = false): boolean {
    this.total = this.#view.page_total ?? this.total;
    return this.gathered.add(this.#view.rows, fresh, { moved }) > 0;
  }
}

/** Gathers a list across its pages or its scroll. Whatever stops it, it gives what it has, and says why. */
export async function collect(
  page: ListPage,
  bounds: Bounds,
  progress: (records: number, pages: number) => void,
): Promise<Collected> {
  const view = await page.look(undefined);
  if (!view.shape) return { records: [], stopped: "end", pages: 1, duplicates: 0 };
  const collector = new Collector(page, bounds, view);
  const ending = await collector.run(progress).then(
    (stopped) => ({ stopped }),
    (thrown) =>
      bounds.deadline.aborted
        ? { stopped: "time" as const }
        : { stopped: "error" as const, error: toJevtabError(thrown).toJSON().error },
  );
  const { gathered, pages, total } = collector;
  const records = gathered.records.slice(0, bounds.max_records);
  return { ...ending, records, pages, duplicates: gathered.duplicates, page_total: total };
}
