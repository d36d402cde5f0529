import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { type Meaning, meaningOf, stillMeans } from "../table/meaning.ts";
import { isApparent, surfacesOf } from "./hit.ts";
import { perTask } from "./memo.ts";
import { isConnected, tagOf, walk } from "./tree.ts";
import { isRendered } from "./visible.ts";

/** Limit: how many refs one document remembers. The oldest go stale first. */
const REMEMBERED_REFS = 150_000;

interface Entry {
  element: WeakRef<Element>;
  tag: string;
  meaning: Meaning;
  /** The first and the last call in which it was given out. */
  from: number;
  until: number;
}

const entries = new Map<number, Entry>();
const ids = new WeakMap<Element, number>();
let lastId = 0;
let calls = 0;
const thisCall = perTask(() => ++calls);

/** An element's number in this document. It gets a new one when its meaning has changed, and none is given twice. */
export function idOf(element: Element, meaning = meaningOf(element)): number {
  const id = ids.get(element) ?? 0;
  const entry = entries.get(id);
  if (entry && stillMeans(entry.meaning, meaning)) {
    entry.until = thisCall();
    return id;
  }
  entries.delete(id);
  entries.delete(lastId + 1 - REMEMBERED_REFS);
  entries.set(++lastId, {
    element: new WeakRef(element),
    tag: tagOf(element),
    meaning,
    from: thisCall(),
    until: thisCall(),
  });
  ids.set(element, lastId);
  return lastId;
}

/** The one element that has taken the place of a removed one. */
function replacementOf(gone: Entry): Element | undefined {
  // What stood beside it with the same meaning is its twin, and a survivor among twins could be either.
  for (const other of entries.values()) {
    const together = other !== gone && other.from <= gone.until && gone.from <= other.until;
    if (together && stillMeans(gone.meaning, other.meaning) && gone.meaning.heading === other.meaning.heading)
      return undefined;
  }
  const found: Element[] = [];
  walk(document.documentElement, (node) => {
    if (node instanceof Text) return false;
    if (tagOf(node) === gone.tag && surfacesOf(node).some(isApparent)) {
      const meaning = meaningOf(node);
      if (stillMeans(gone.meaning, meaning) && gone.meaning.heading === meaning.heading) found.push(node);
    }
    return isRendered(node);
  });
  return found.length === 1 ? found[0] : undefined;
}

/** The element that has a number, as long as it means what it did. */
export function elementOf(id: number): Element {
  const entry = entries.get(id);
  if (!entry) throw new JevtabError("stale_ref", "The element has changed since this ref was given.");
  const element = entry.element.deref();
  const was = `${entry.meaning.role} "${entry.meaning.label}"`;
  if (element && isConnected(element)) {
    if (stillMeans(entry.meaning, meaningOf(element))) return element;
    throw new JevtabError("stale_ref", `The ${was}, or the row that it belongs to, has changed.`);
  }
  const replacement = replacementOf(entry);
  if (!replacement)
    throw new JevtabError("stale_ref", `The ${was} is gone, and no single element has taken its place.`);
  entry.element = new WeakRef(replacement);
  if (!ids.has(replacement)) ids.set(replacement, id);
  return replacement;
}
