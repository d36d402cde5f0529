/** The most characters that the cache holds. */
const CAPACITY = 2_000_000;

/** Answers by the digest of their source and question. The least recently used go first. */
export class AnswerCache {
  readonly #entries = new Map<string, string>();
  readonly digest: (text: string) => string;
  #size = 0;

  /** `digest` must resist collisions, since a page chooses its own text. */
  constructor(digest: (text: string) => string) {
    this.digest = digest;
  }

  get<T>(key: string): T | undefined {
    const entry = this.#entries.get(key);
    if (entry === undefined) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return JSON.parse(entry);
  }

  set(key: string, value: object): void {
    const entry = JSON.stringify(value);
    this.#remove(key);
    this.#entries.set(key, entry);
    this.#size += entry.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#size <= CAPACITY) break;
      this.#remove(oldest);
    }
  }

  #remove(key: string): void {
    this.#size -= this.#entries.get(key)?.length ?? 0;
    this.#entries.delete(key);
  }
}
