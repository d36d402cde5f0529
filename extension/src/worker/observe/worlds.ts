import { abortable } from "../../../../packages/core/src/time.ts";
import { LISTENER_DESK } from "../../links/page/listener-desk.ts";
import type { TabDebugger } from "../debugger/session.ts";
import { type PageFrame, TOP_FRAME } from "../pages/frames.ts";

/** A frame's content script as the debugger reaches it. */
export interface World {
  send<Result>(method: string, params: object): Promise<Result>;
  contextId: number;
  /** The handle of its `ListenerDesk`. */
  desk: string;
  /** The debugger's number for its document. */
  document: number;
}

interface Serialized {
  value?: { backendNodeId?: number };
}

export interface Evaluated {
  result: { objectId?: string; deepSerializedValue?: Serialized | { value: Serialized[] } };
}

/** Has a call's answer give the debugger's number of the node, or of each node in the list, that it returns. */
export const WITH_NUMBERS = { serializationOptions: { serialization: "deep", maxDepth: 1 } };

export function numbersIn({ result }: Evaluated): number[] {
  const { value } = result.deepSerializedValue ?? {};
  return (Array.isArray(value) ? value : [{ value }]).flatMap((node) => node.value?.backendNodeId ?? []);
}

interface Context {
  id: number;
  origin: string;
}

/** A process that hangs holds up the search in the others for no longer than this. */
const SESSION_DEADLINE_MS = 1000;
const ATTACH_TO_FRAMES = {
  autoAttach: true,
  waitForDebuggerOnStart: false,
  flatten: true,
  filter: [{ type: "iframe" }],
};

/** The debugger and the extension have different names for a frame, so each content script is asked who it is. */
class Finder {
  readonly #debugger: TabDebugger;
  /** The tab's own session, and one for each frame that runs in another process. */
  readonly #sessions = new Set<string | undefined>([undefined]);
  readonly #hearing = new Set<(context: Context, sessionId: string | undefined) => void>();

  constructor(session: TabDebugger) {
    this.#debugger = session;
    session.on<{ sessionId: string }>("Target.attachedToTarget", ({ sessionId }) => this.#sessions.add(sessionId));
    session.on<{ sessionId: string }>("Target.detachedFromTarget", ({ sessionId }) => this.#sessions.delete(sessionId));
    session.on<{ context: Context }>("Runtime.executionContextCreated", ({ context }, sessionId) => {
      for (const hear of context.origin === location.origin ? this.#hearing : []) hear(context, sessionId);
    });
  }

  async find(frame: PageFrame): Promise<World> {
    const named = frame.call("name_document", { name: frame.documentId });
    const tried = new Set<string | undefined>();
    const tryNewSessions = (): Promise<World> => {
      const fresh = [...this.#sessions].filter((sessionId) => !tried.has(sessionId));
      for (const sessionId of fresh) tried.add(sessionId);
      return Promise.any(
        fresh.map((sessionId) => {
          const finding = this.#findIn(sessionId, frame, named).catch(async () => {
            await this.#debugger.send("Target.setAutoAttach", ATTACH_TO_FRAMES, sessionId);
            return tryNewSessions();
          });
          return sessionId ? abortable(finding, AbortSignal.timeout(SESSION_DEADLINE_MS)) : finding;
        }),
      );
    };
    const [world] = await Promise.all([
      frame.frameId === TOP_FRAME ? this.#findIn(undefined, frame, named) : tryNewSessions(),
      named,
    ]);
    return world;
  }

  async #findIn(sessionId: string | undefined, frame: PageFrame, named: Promise<unknown>): Promise<World> {
    const send = <Result>(method: string, params?: object): Promise<Result> =>
      this.#debugger.send(method, params, sessionId);
    const contexts = new Set<number>();
    const hear = ({ id }: Context, from: string | undefined): unknown => from === sessionId && contexts.add(id);
    this.#hearing.add(hear);
    // Enabling lists the contexts. Left enabled, the domain would send every console message here.
    await Promise.all([send("Runtime.enable"), send("Runtime.disable"), named]).finally(() =>
      this.#hearing.delete(hear),
    );
    return Promise.any(
      [...contexts].map(async (contextId) => {
        const evaluate = (expression: string, options = {}): Promise<Evaluated> =>
          send("Runtime.evaluate", { expression, contextId, ...options });
        const [desk, [document]] = await Promise.all([
          evaluate(`globalThis["${LISTENER_DESK}${frame.documentId}"]`).then(({ result }) => result.objectId),
          evaluate("document", WITH_NUMBERS).then(numbersIn),
        ]);
        if (!desk || !document) throw new Error("It is another frame's content script.");
        return { send, contextId, desk, document };
      }),
    );
  }
}

const finders = new WeakMap<TabDebugger, Finder>();

export function findWorld(session: TabDebugger, frame: PageFrame): Promise<World> {
  const finder = finders.get(session) ?? new Finder(session);
  finders.set(session, finder);
  return finder.find(frame);
}
