import type { TabDebugger } from "../debugger/session.ts";
import { emit } from "../tabs/events.ts";

/** Follows the requests that a page's scripts make during an action, since their answers are part of its effect. */
export class Requests {
  readonly #open = new Set<string>();
  readonly #stops: (() => void)[];
  #made = 0;
  #following = false;
  /** Tells whether the debugger works. Input overtakes other commands, so it must wait for this. */
  readonly ready: Promise<boolean>;

  constructor(tabId: number, session: TabDebugger) {
    const end = ({ requestId }: { requestId: string }): void => {
      if (this.#open.delete(requestId) && this.#open.size === 0) emit({ tabId, kind: "requests_ended" });
    };
    this.#stops = [
      session.on<{ requestId: string; type: string }>("Network.requestWillBeSent", ({ requestId, type }) => {
        if (!this.#following || (type !== "XHR" && type !== "Fetch")) return;
        this.#open.add(requestId);
        this.#made += 1;
      }),
      session.on("Network.loadingFinished", end),
      session.on("Network.loadingFailed", end),
      () => session.post("Network.disable"),
    ];
    const unbuffered = { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 };
    this.ready = session.send("Network.enable", unbuffered).then(
      () => true,
      () => false,
    );
  }

  /** Requests from now on are put down to the action. */
  follow(): void {
    this.#following = true;
  }

  get made(): number {
    return this.#made;
  }

  get pending(): boolean {
    return this.#open.size > 0;
  }

  close(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }
}
