import { abortable } from "../../../../packages/core/src/time.ts";
import { debuggerOf, type TabDebugger } from "../debugger/session.ts";
import { type PageFrame, TOP_FRAME } from "../pages/frames.ts";
import { isAllowed } from "../policy/grants.ts";

// Only the console's `getEventListeners` can tell which elements a page listens to. The debugger lends it to a small
// function in the page's own world, once for each document. See content/table/listeners.ts for the other end.

/** A process that hangs gets no probe, and holds up the others for no longer than this. */
const SESSION_DEADLINE_MS = 500;

type ListenersOf = (target: EventTarget) => Record<string, unknown>;

/** Runs in the page. It answers with bits: 1 for clicks, 2 for hovering, and 4 to say that it is there. */
function answerProbes(name: string, listenersOf: ListenersOf): void {
  const bitsOf = (target: EventTarget): number => {
    const of = listenersOf(target);
    const clicks =
      of.click || of.mousedown || of.mouseup || of.pointerdown || of.pointerup || of.dblclick || of.contextmenu;
    return (clicks ? 1 : 0) | (of.mouseenter || of.mouseover || of.pointerenter || of.pointerover ? 2 : 0);
  };
  // React listens at its root, and keeps each element's handlers on the element.
  const reactBitsOf = (target: EventTarget): number => {
    const key = Object.keys(target).find((own) => own.startsWith("__reactProps"));
    const of = key ? Reflect.get(target, key) : {};
    const clicks = of.onClick || of.onMouseDown || of.onPointerDown || of.onDoubleClick;
    return (clicks ? 1 : 0) | (of.onMouseEnter || of.onMouseOver || of.onPointerEnter ? 2 : 0);
  };
  const answer = (event: Event): void => {
    const target = event instanceof SubmitEvent ? event.submitter : event.composedPath()[0];
    const detail = target ? bitsOf(target) | reactBitsOf(target) : bitsOf(document) | bitsOf(window) | 4;
    if (detail) dispatchEvent(new CustomEvent(`${name}!`, { detail }));
  };
  addEventListener(name, answer, true);
}

interface Context {
  id: number;
  uniqueId: string;
  origin: string;
  auxData?: { isDefault?: boolean };
}

/** Puts the probe into the documents of one tab. */
class Prober {
  readonly name = crypto.randomUUID();
  readonly #debugger: TabDebugger;
  /** The sessions of the frames that run in other processes. */
  readonly #sessions = new Set<string | undefined>([undefined]);
  readonly #found = new Map<string | undefined, Context[]>();
  readonly #rounds = new Map<string | undefined, Promise<unknown>>();
  readonly #served = new Set<string>();

  constructor(session: TabDebugger) {
    this.#debugger = session;
    session.on<{ sessionId: string }>("Target.attachedToTarget", ({ sessionId }) => this.#sessions.add(sessionId));
    session.on<{ sessionId: string }>("Target.detachedFromTarget", ({ sessionId }) => {
      for (const store of [this.#sessions, this.#found, this.#rounds]) store.delete(sessionId);
    });
    session.on<{ context: Context }>("Runtime.executionContextCreated", ({ context }, sessionId) => {
      if (context.auxData?.isDefault) this.#found.get(sessionId)?.push(context);
    });
  }

  install(sessionId?: string, contextId?: number): Promise<unknown> {
    const expression = `(${answerProbes})("${this.name}", getEventListeners)`;
    return this.#debugger.send(
      "Runtime.evaluate",
      { expression, contextId, includeCommandLineAPI: true, silent: true },
      sessionId,
    );
  }

  /** The debugger and the extension name frames differently, so every allowed frame gets the probe at once. */
  async installInFrames(task: string): Promise<void> {
    const visited = new Set<string | undefined>();
    const visitNew = async (): Promise<unknown> => {
      const fresh = [...this.#sessions].filter((sessionId) => !visited.has(sessionId));
      for (const sessionId of fresh) visited.add(sessionId);
      return Promise.allSettled(
        fresh.map(async (sessionId) => {
          const round = (this.#rounds.get(sessionId) ?? Promise.resolve()).then(() => this.#serve(sessionId, task));
          this.#rounds.set(
            sessionId,
            round.catch(() => {}),
          );
          await (sessionId ? abortable(round, AbortSignal.timeout(SESSION_DEADLINE_MS)) : round);
          return visitNew();
        }),
      );
    };
    await visitNew();
  }

  async #serve(sessionId: string | undefined, task: string): Promise<void> {
    const send = (method: string, params?: object): Promise<unknown> => this.#debugger.send(method, params, sessionId);
    const contexts: Context[] = [];
    this.#found.set(sessionId, contexts);
    const attach = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] };
    // Left enabled, the domain would send every console message here.
    await Promise.all([send("Target.setAutoAttach", attach), send("Runtime.enable"), send("Runtime.disable")]);
    const wanted = contexts.filter(
      ({ origin, uniqueId }) => !this.#served.has(uniqueId) && (!origin.startsWith("http") || isAllowed(origin, task)),
    );
    for (const { uniqueId } of wanted) this.#served.add(uniqueId);
    await Promise.allSettled(wanted.map(({ id }) => this.install(sessionId, id)));
  }
}

const probers = new WeakMap<TabDebugger, Prober>();
const probes = new WeakMap<PageFrame, Promise<string | undefined>>();

async function install(frame: PageFrame, task: string): Promise<string | undefined> {
  const session = await debuggerOf(frame.tabId);
  if (!session) return undefined;
  const prober = probers.get(session) ?? new Prober(session);
  probers.set(session, prober);
  await (frame.frameId === TOP_FRAME ? prober.install() : prober.installInFrames(task));
  return prober.name;
}

/** The name that a frame's probe answers to. There is none where the debugger cannot attach. */
export function probeOf(frame: PageFrame, task: string): Promise<string | undefined> {
  const probe = probes.get(frame) ?? install(frame, task).catch(() => undefined);
  probes.set(frame, probe);
  return probe;
}

/** Has the next observation try again, as after `document.open`, which removes every listener. */
export function forgetProbe(frame: PageFrame): void {
  probes.delete(frame);
}
