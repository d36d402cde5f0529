import type * as z from "zod";
import type { ActResult, ExecutionState } from "../../../../packages/core/src/protocol/action.ts";
import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Order } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import { abortable } from "../../../../packages/core/src/time.ts";
import { type Delivery, delivery } from "../../links/page/act.ts";
import type { PageContract } from "../../links/page.ts";
import { type TabDebugger, unlessDialog } from "../debugger/session.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { expectTabs } from "../tabs/adopt.ts";
import { EventLog, emit } from "../tabs/events.ts";
import type { FoundTab } from "../tabs/resolve.ts";
import type { Requests } from "./requests.ts";

/** Limit: how long a page may take to answer one check or one piece of input, in milliseconds. */
const ANSWER_MS = 20_000;

/** Settles as `work` does, unless the page is stopped by a dialog or hangs, or `signal` aborts. */
export function fromPage<T>(tabId: number, work: Promise<T>, signal: AbortSignal): Promise<T> {
  const hung = new AbortController();
  const timer = setTimeout(() => hung.abort(new JevtabError("timeout", "The page does not answer.")), ANSWER_MS);
  return unlessDialog(tabId, abortable(abortable(work, hung.signal), signal)).finally(() => clearTimeout(timer));
}

/** A dialog or a navigation that cuts a call short is the page's answer to the input. */
export function unlessAnswered(thrown: unknown): undefined {
  if (!hasCode(thrown, "dialog_open", "page_changed")) throw thrown;
  return undefined;
}

/** One action under way: what it has got to, and what it will answer. */
export class Acting {
  readonly order: Order;
  readonly tabId: number;
  readonly task: string;
  readonly signal: AbortSignal;
  readonly startUrl: string | undefined;
  readonly inFront: boolean;
  readonly log = new EventLog();
  /** The frames whose guards are armed. */
  readonly armed = new Set<PageFrame>();
  readonly answer: Omit<ActResult, "status" | "execution_state">;
  session: TabDebugger | undefined;
  requests: Requests | undefined;
  state: ExecutionState = "not_started";
  /** What the page has told of the input that was last sent. */
  delivery: Delivery | undefined;
  readonly #ended = new AbortController();
  #endInput: (() => void) | undefined;

  constructor(order: Order, tab: FoundTab, signal: AbortSignal) {
    this.order = order;
    this.tabId = tab.id;
    this.task = order.task;
    this.signal = AbortSignal.any([signal, this.#ended.signal]);
    this.startUrl = tab.url;
    this.inFront = tab.active;
    this.answer = { effect: "none", tab: String(tab.id) };
  }

  top(): Promise<PageFrame> {
    return this.await(pageFrame(this.tabId, TOP_FRAME, this.task));
  }

  await<T>(work: Promise<T>): Promise<T> {
    return fromPage(this.tabId, work, this.signal);
  }

  ask<N extends keyof PageContract>(
    frame: PageFrame,
    name: N,
    input: z.input<PageContract[N]["input"]>,
  ): Promise<z.output<PageContract[N]["output"]>> {
    if (/^aim_|^scroll$|^select_text$/.test(name)) this.#attend(frame);
    return this.await(frame.call(name, input, { signal: this.signal }));
  }

  /** Call it just before anything is sent that changes the page. From here on nothing may be called not started. */
  begin(): void {
    this.signal.throwIfAborted();
    this.state = "unconfirmed";
    this.delivery = undefined;
    this.#endInput ??= expectTabs(this.tabId, this.task);
    this.requests?.follow();
  }

  /** For work that a content script checks and does in one call. It refuses only before it has changed anything. */
  async byScript<T>(work: () => Promise<T>): Promise<T> {
    const before = this.state;
    this.begin();
    return work().catch((thrown) => {
      if (hasCode(thrown, "stale_ref", "target_covered", "target_unusable", "bad_input")) this.state = before;
      throw thrown;
    });
  }

  /** The debugger, if it works. Another extension's frame can make an attached one refuse every command. */
  async workingDebugger(): Promise<TabDebugger | undefined> {
    if (this.requests && !(await this.await(this.requests.ready))) this.session = undefined;
    return this.session;
  }

  /** The debugger, for what no content script can do. */
  async debugger(purpose: string): Promise<TabDebugger> {
    const session = await this.workingDebugger();
    if (session) return session;
    throw new JevtabError("action_failed", `${purpose} needs the debugger, which cannot attach to this tab.`, {
      fix: "A policy or another extension's frame may forbid it. Leave this step to the user.",
    });
  }

  end(): void {
    this.#ended.abort();
    this.log.close();
    this.requests?.close();
    this.#endInput?.();
  }

  #attend(frame: PageFrame): void {
    if (this.armed.has(frame)) return;
    this.armed.add(frame);
    const onProgress = (progress: unknown): void => {
      this.delivery = delivery.safeParse(progress).data?.message;
      emit({ tabId: this.tabId, kind: "input_arrived" });
    };
    frame.call("attend", {}, { signal: this.#ended.signal, onProgress }).catch(() => {});
  }
}
