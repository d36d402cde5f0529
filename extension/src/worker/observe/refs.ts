import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { type PageFrame, pageFrame, TOP_FRAME } from "../pages/frames.ts";
import { isAllowed } from "../policy/grants.ts";
import { onTabEvent } from "../tabs/events.ts";

// Refs count up for as long as the browser runs, through all tabs and documents, so that none is ever given twice.

const COUNTER = "refs-reserved";
/** Numbers are reserved in storage this many at a time. A restarted worker goes on after the last that was reserved. */
const RESERVED_AT_ONCE = 200;
const KEPT_PER_DOCUMENT = 150_000;

interface Book {
  tabId: number;
  frameId: number;
  documentId: string;
  numbers: Map<number, number>;
  ids: Map<number, number>;
  /** The sites of the frame elements that were listed as not allowed. */
  gates: Map<number, string>;
}

const books = new Map<string, Book>();
let last = 0;
let reserved = 0;
let saved: Promise<unknown> = Promise.resolve();
const loaded = chrome.storage.session.get(COUNTER).then((stored) => {
  last = reserved = Number(stored[COUNTER] ?? 0);
});

function bookOf({ tabId, frameId, documentId }: PageFrame): Book {
  const key = `${tabId}:${frameId}`;
  let book = books.get(key);
  if (book?.documentId !== documentId) {
    book = { tabId, frameId, documentId, numbers: new Map(), ids: new Map(), gates: new Map() };
    books.set(key, book);
  }
  return book;
}

// The top frame's book is left to `bookOf`, since its new document may be observed before the event arrives.
onTabEvent(({ kind, tabId }) => {
  for (const [key, book] of kind === "closed" || kind === "committed" ? books : []) {
    if (book.tabId === tabId && (kind === "closed" || book.frameId !== TOP_FRAME)) books.delete(key);
  }
});

export interface Target {
  frame: PageFrame;
  id: number;
  /** The element is a frame of this site, which is not allowed. */
  gatedSite?: string;
}

function numberOf({ frame, id, gatedSite }: Target): number {
  const { numbers, ids, gates } = bookOf(frame);
  if (gatedSite) gates.set(id, gatedSite);
  const known = numbers.get(id);
  if (known) return known;
  numbers.set(id, ++last);
  ids.set(last, id);
  for (const [oldId, oldNumber] of numbers.size > KEPT_PER_DOCUMENT ? numbers : []) {
    if (numbers.size <= KEPT_PER_DOCUMENT * 0.9) break;
    numbers.delete(oldId);
    ids.delete(oldNumber);
  }
  return last;
}

export async function refsOf(targets: Target[]): Promise<string[]> {
  await loaded;
  const refs = targets.map((target) => `e${numberOf(target)}`);
  if (last > reserved) {
    reserved = last + RESERVED_AT_ONCE;
    saved = chrome.storage.session.set({ [COUNTER]: reserved });
  }
  await saved;
  return refs;
}

export async function refOf(frame: PageFrame, id: number): Promise<string> {
  return String((await refsOf([{ frame, id }]))[0]);
}

/** The frame and the element's number there. The frame's content script checks that the element is still the same. */
export async function resolveRef(tabId: number, task: string, ref: string): Promise<Target> {
  await loaded;
  const number = Number(/^e([1-9]\d*)$/.exec(ref)?.[1]);
  if (!(number <= last)) throw new JevtabError("unknown_ref", `No table has held the ref "${clip(ref, 64)}".`);
  const gone = new JevtabError("stale_ref", `${ref} belongs to a page that has gone.`);
  const book = [...books.values()].find(({ ids }) => ids.has(number));
  const id = book?.ids.get(number);
  if (!book || !id) throw gone;
  if (book.tabId !== tabId) throw new JevtabError("unknown_ref", `${ref} belongs to another tab than ${tabId}.`);
  const frame = await pageFrame(tabId, book.frameId, task).catch((thrown) => {
    throw thrown instanceof JevtabError && /page_changed|page_unreadable/.test(thrown.code) ? gone : thrown;
  });
  if (frame.documentId !== book.documentId) throw gone;
  const site = book.gates.get(id);
  return { frame, id, gatedSite: site && !isAllowed(site, task) ? site : undefined };
}
