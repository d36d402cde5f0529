import { CLICKS, HOVERS } from "../../links/page/listener-desk.ts";
import type { ScanRequest } from "../../links/page/table.ts";
import { debuggerOf, type TabDebugger } from "../debugger/session.ts";
import type { PageFrame } from "../pages/frames.ts";
import { type Evaluated, findWorld, numbersIn, WITH_NUMBERS, type World } from "./worlds.ts";

/** Limit: how many elements with listeners one observation learns of anew. */
const LEARNED_AT_ONCE = 5000;
const BITS: [RegExp, number][] = [
  [/^(?:click|dblclick|contextmenu|(?:mouse|pointer)(?:down|up))$/, CLICKS],
  [/^(?:mouse|pointer)(?:enter|over)$/, HOVERS],
];

type Listening = NonNullable<ScanRequest["listening"]>;

type Listener = { type: string; backendNodeId?: number };

let groups = 0;

/** Finds the elements of one document that have listeners. */
class Census {
  readonly #tabId: number;
  readonly #world: World;
  readonly #learned: Set<number>;
  /** The handles of the document and of the parts in view, by their numbers. */
  readonly #handles = new Map<number, Promise<string>>();
  #partsInView: number[] = [];
  #takenWhole = false;

  constructor(tabId: number, world: World) {
    this.#tabId = tabId;
    this.#world = world;
    this.#learned = new Set([world.document]);
    this.#handleOf(world.document).catch(() => {});
  }

  async take({ scope, query, shortlist }: ScanRequest): Promise<Listening> {
    // A goal is matched against an index, which needs the whole document only when it is first made.
    const whole = scope === "page" || query !== undefined || (shortlist !== undefined && !this.#takenWhole);
    const listeners = await (whole ? this.#listenersIn(this.#world.document) : this.#listenersInView());
    this.#takenWhole ||= whole;
    const listening = new Map<number, number>();
    for (const { type, backendNodeId } of listeners) {
      const bit = BITS.find(([types]) => types.test(type))?.[1];
      if (bit && backendNodeId) listening.set(backendNodeId, (listening.get(backendNodeId) ?? 0) | bit);
    }
    const unknown = [...listening.keys()].filter((number) => !this.#learned.has(number)).slice(0, LEARNED_AT_ONCE);
    if (unknown.length > 0) await this.#teach(unknown);
    return [...listening];
  }

  async #listenersInView(): Promise<Listener[]> {
    const { document } = this.#world;
    // The parts that were in view most likely still are, so the questions about them need not wait for the answer.
    const finding = this.#findParts();
    const early = new Map(this.#partsInView.map((part) => [part, this.#listenersIn(part)]));
    for (const listing of early.values()) listing.catch(() => {});
    const parts = await finding;
    this.#partsInView = parts;
    const lists = await Promise.all(parts.map((part) => early.get(part) ?? this.#listenersIn(part)));
    for (const [part, handle] of this.#handles) {
      if (part === document || parts.includes(part)) continue;
      this.#handles.delete(part);
      handle.then((objectId) => this.#world.send("Runtime.releaseObject", { objectId })).catch(() => {});
    }
    return lists.flat();
  }

  async #findParts(): Promise<number[]> {
    const objectGroup = `census-${++groups}`;
    const answer = await this.#callDesk("parts", { objectGroup, ...WITH_NUMBERS });
    if (!answer.result.objectId) return [this.#world.document];
    this.#release(objectGroup);
    return numbersIn(answer);
  }

  /** The handle must be one of the page's own world. Given the content script's, Chromium soon crashes the tab. */
  #handleOf(part: number): Promise<string> {
    const handle = this.#handles.get(part) ?? this.#resolve({ backendNodeId: part });
    this.#handles.set(part, handle);
    return handle;
  }

  async #listenersIn(part: number): Promise<Listener[]> {
    const question = { objectId: await this.#handleOf(part), depth: -1, pierce: true };
    return (await this.#world.send<{ listeners: Listener[] }>("DOMDebugger.getEventListeners", question)).listeners;
  }

  async #resolve(node: object): Promise<string> {
    return (await this.#world.send<{ object: { objectId: string } }>("DOM.resolveNode", node)).object.objectId;
  }

  #release(objectGroup: string): void {
    this.#world.send("Runtime.releaseObjectGroup", { objectGroup }).catch(() => {});
  }

  #callDesk(call: string, options: object): Promise<Evaluated> {
    const functionDeclaration = `function (...given) { return this.${call}(...given); }`;
    return this.#world.send("Runtime.callFunctionOn", { objectId: this.#world.desk, functionDeclaration, ...options });
  }

  /**
   * The debugger also lists the listeners in a document's frames. Handed to this content script, their elements would
   * get its prototypes, and their own would no longer know them. A handle begins with the context that it is from.
   */
  async #ownOf(numbers: number[], objectGroup: string): Promise<number[]> {
    if ((await chrome.webNavigation.getAllFrames({ tabId: this.#tabId }))?.length === 1) return numbers;
    const contextOf = (backendNodeId: number): Promise<string | undefined> =>
      this.#resolve({ backendNodeId, objectGroup }).then(
        (handle) => handle.replace(/\d+$/, ""),
        () => undefined,
      );
    const [own, ...contexts] = await Promise.all([this.#world.document, ...numbers].map(contextOf));
    return numbers.filter((_, place) => contexts[place] === own);
  }

  async #teach(unknown: number[]): Promise<void> {
    const objectGroup = `census-${++groups}`;
    const numbers = await this.#ownOf(unknown, objectGroup);
    const nodes = numbers.map((backendNodeId) =>
      this.#resolve({ backendNodeId, executionContextId: this.#world.contextId, objectGroup }).then(
        (objectId) => ({ objectId }),
        () => ({}),
      ),
    );
    await this.#callDesk("learn", { arguments: [{ value: numbers }, ...(await Promise.all(nodes))] });
    this.#release(objectGroup);
    for (const number of unknown) this.#learned.add(number);
  }
}

const censuses = new WeakMap<PageFrame, { session: TabDebugger; census: Promise<Census> }>();

function censusOf(frame: PageFrame, session: TabDebugger): Promise<Census> {
  let known = censuses.get(frame);
  if (known?.session !== session) {
    known = { session, census: findWorld(session, frame).then((world) => new Census(frame.tabId, world)) };
    censuses.set(frame, known);
  }
  return known.census;
}

/** Does for a document that is still loading what its first observation would otherwise wait for. */
export function prepareCensus(frame: PageFrame, session: TabDebugger): void {
  censusOf(frame, session).catch(() => censuses.delete(frame));
}

/** The elements of a frame that have listeners. Nothing is known where the debugger cannot attach. */
export async function listeningIn(frame: PageFrame, request: ScanRequest): Promise<Listening | undefined> {
  const session = await debuggerOf(frame.tabId);
  if (!session) return undefined;
  try {
    return await (await censusOf(frame, session)).take(request);
  } catch {
    // The document or the debugger has gone in the middle of it. The scan that follows finds out which.
    censuses.delete(frame);
    return undefined;
  }
}
