import { CLICKS, HOVERS } from "../../links/page/listener-desk.ts";
import type { ScanRequest } from "../../links/page/table.ts";
import { debuggerOf, type TabDebugger } from "../debugger/session.ts";
import type { PageFrame } from "../pages/frames.ts";
import { type Evaluated, findWorld, type World } from "./worlds.ts";

/** Limit: how many elements with listeners one observation learns of anew. */
const LEARNED_AT_ONCE = 5000;
const BITS: [RegExp, number][] = [
  [/^(?:click|dblclick|contextmenu|(?:mouse|pointer)(?:down|up))$/, CLICKS],
  [/^(?:mouse|pointer)(?:enter|over)$/, HOVERS],
];

type Listening = NonNullable<ScanRequest["listening"]>;

let groups = 0;

/** Finds the elements of one document that have listeners. */
class Census {
  readonly #world: World;
  readonly #learned = new Set<number>();
  #small = false;
  #takenWhole = false;

  constructor(world: World) {
    this.#world = world;
  }

  async take({ scope, query, shortlist }: ScanRequest): Promise<Listening> {
    const objectGroup = `census-${++groups}`;
    // A goal is matched against an index, which needs the whole document only when it is first made.
    const whole = scope === "page" || query !== undefined || (shortlist !== undefined && !this.#takenWhole);
    const parts = whole ? undefined : this.#parts(objectGroup);
    // A document that was small most likely still is, so its census need not wait for the answer.
    const [handles] = this.#small ? [undefined, parts?.catch(() => {})] : [await parts];
    this.#takenWhole ||= !handles;
    const lists = await Promise.all(
      (handles ?? [this.#world.document]).map((objectId) =>
        this.#world.send<{ listeners: { type: string; backendNodeId?: number }[] }>("DOMDebugger.getEventListeners", {
          objectId,
          depth: -1,
          pierce: true,
        }),
      ),
    );
    const listening = new Map<number, number>();
    for (const { type, backendNodeId } of lists.flatMap(({ listeners }) => listeners)) {
      const bit = BITS.find(([types]) => types.test(type))?.[1];
      if (bit && backendNodeId) listening.set(backendNodeId, (listening.get(backendNodeId) ?? 0) | bit);
    }
    const unknown = [...listening.keys()].filter((number) => !this.#learned.has(number)).slice(0, LEARNED_AT_ONCE);
    if (unknown.length > 0) await this.#teach(unknown, objectGroup);
    if (handles || unknown.length > 0) this.#world.send("Runtime.releaseObjectGroup", { objectGroup }).catch(() => {});
    return [...listening];
  }

  #callDesk(call: string, objectGroup: string, args: object[] = []): Promise<Evaluated> {
    const functionDeclaration = `function (...given) { return this.${call}(...given); }`;
    return this.#world.send("Runtime.callFunctionOn", {
      objectId: this.#world.desk,
      functionDeclaration,
      arguments: args,
      objectGroup,
    });
  }

  async #parts(objectGroup: string): Promise<string[] | undefined> {
    const { objectId } = (await this.#callDesk("parts", objectGroup)).result;
    this.#small = !objectId;
    if (!objectId) return undefined;
    const { result } = await this.#world.send<{ result: { enumerable: boolean; value?: { objectId?: string } }[] }>(
      "Runtime.getProperties",
      { objectId, ownProperties: true },
    );
    return result.flatMap(({ enumerable, value }) => (enumerable && value?.objectId) || []);
  }

  async #teach(numbers: number[], objectGroup: string): Promise<void> {
    const resolve = (backendNodeId: number): Promise<object> =>
      this.#world
        .send<{ object: { objectId: string } }>("DOM.resolveNode", {
          backendNodeId,
          executionContextId: this.#world.contextId,
          objectGroup,
        })
        .then(
          ({ object }) => ({ objectId: object.objectId }),
          () => ({}),
        );
    await this.#callDesk("learn", objectGroup, [{ value: numbers }, ...(await Promise.all(numbers.map(resolve)))]);
    for (const number of numbers) this.#learned.add(number);
  }
}

const censuses = new WeakMap<PageFrame, { session: TabDebugger; census: Promise<Census> }>();

/** The elements of a frame that have listeners. Nothing is known where the debugger cannot attach. */
export async function listeningIn(frame: PageFrame, request: ScanRequest): Promise<Listening | undefined> {
  const session = await debuggerOf(frame.tabId);
  if (!session) return undefined;
  let known = censuses.get(frame);
  if (known?.session !== session) {
    known = { session, census: findWorld(session, frame).then((world) => new Census(world)) };
    censuses.set(frame, known);
  }
  try {
    return await (await known.census).take(request);
  } catch {
    // The document or the debugger has gone in the middle of it. The scan that follows finds out which.
    censuses.delete(frame);
    return undefined;
  }
}
