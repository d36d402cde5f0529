import { Stop } from "./stop.ts";

const MOST_STALE = 3;
const MOST_IDLE = 3;

/** FNV-1a. A run keeps a number for each state that it acted on, in place of the page. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) sum = Math.imul(sum ^ text.charCodeAt(place), 0x01000193);
  return sum;
}

/** The rules that stop a job which is getting nowhere. */
export class Headway {
  readonly #done = new Set<number>();
  #stale = 0;
  #idle = 0;

  /** Refuses a move that was made before on this very state, since it would lead to the same place. */
  assertNew(state: string, move: string): void {
    if (!this.#done.has(hash(move + state))) return;
    if (this.#idle > 0) throw new Stop("no_progress", `${move} changed nothing, and was chosen again.`);
    throw new Stop("loop_detected", `${move} was chosen again on a page that looks just as it did then.`);
  }

  made(state: string, move: string): void {
    this.#done.add(hash(move + state));
  }

  stale(what: string): void {
    if (++this.#stale >= MOST_STALE)
      throw new Stop("stale_observation", `${what} kept changing before it could be used.`);
  }

  changed(): void {
    [this.#stale, this.#idle] = [0, 0];
  }

  idle(cause = ""): void {
    if (++this.#idle >= MOST_IDLE)
      throw new Stop("no_progress", `${MOST_IDLE} steps in a row changed nothing. ${cause}`.trim());
  }

  /** A resumed run may try again. With new values, the same move on the same page is a new attempt. */
  resume(hasNewValues: boolean): void {
    this.#stale = 0;
    this.#idle = Math.min(this.#idle, 1);
    if (hasNewValues) this.#done.clear();
  }
}
