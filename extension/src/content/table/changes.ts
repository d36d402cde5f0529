/** Past this many changes between two calls, it is cheaper to start afresh. */
const CHANGES_KEPT = 5000;

const OPTIONS = { subtree: true, childList: true, attributes: true, attributeOldValue: true };

/** Notes what changes in a document between two calls, so that an index of it can be kept right. */
export class Changes {
  readonly #observer = new MutationObserver((records) => this.#keep(records));
  readonly #options: MutationObserverInit;
  #records: MutationRecord[] | undefined;

  constructor(options: MutationObserverInit = {}) {
    this.#options = { ...OPTIONS, ...options };
  }

  /** Starts afresh with the document alone. */
  start(): void {
    this.stop();
    this.#records = [];
    this.watch(document);
  }

  watch(root: Document | ShadowRoot): void {
    this.#observer.observe(root, this.#options);
  }

  stop(): void {
    this.#observer.disconnect();
    this.#records = undefined;
  }

  /** The changes since the last call, or nothing if they are not all known. */
  take(): MutationRecord[] | undefined {
    this.#keep(this.#observer.takeRecords());
    return this.#records?.splice(0);
  }

  #keep(records: MutationRecord[]): void {
    if (this.#records && this.#records.length + records.length > CHANGES_KEPT) this.stop();
    else this.#records?.push(...records);
  }
}
