import { LABEL_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { type Ranked, rank } from "../../../../packages/core/src/text/rank.ts";
import { memo } from "../dom/memo.ts";
import { labelOf } from "../dom/name.ts";
import { redact } from "../dom/secrets.ts";
import { closest, firstElementOf, holdsAtMost, isConnected, matches, parentOf, read } from "../dom/tree.ts";
import { Changes } from "./changes.ts";
import { sectionOf } from "./context.ts";
import type { Candidate } from "./controls.ts";
import { elementsTakingClicks } from "./listeners.ts";
import { HEADING, rowAround } from "./rows.ts";
import { sweep } from "./sweep.ts";
import { withoutWrappers } from "./wrappers.ts";

// Every control of the document with its words, whether it shows or not. What shows is judged when it is found, so only
// a change of content touches the index.

export interface Entry extends Candidate {
  /** Its label, then what stands round it. */
  words?: [string, string];
}

const NAMING = [
  "aria-label",
  "aria-labelledby",
  "title",
  "alt",
  "placeholder",
  "role",
  "href",
  "for",
  "contenteditable",
];
/** A row with more text than this is a section, whose words say little of any one control. */
const LONGEST_ROW = 600;
const ROW_ELEMENTS = 100;

const entries = new Map<Element, Entry>();
/** The elements whose listeners the index has taken into account. */
const weighed = new WeakSet<Element>();
const changes = new Changes({ characterData: true, attributeFilter: NAMING });
let lastSearch: { query: string; matches: Ranked<Entry>[] } | undefined;

const rowWords = memo((row): string => {
  if (read(row, "childElementCount") > ROW_ELEMENTS) return "";
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let words = "";
  while (words.length <= LONGEST_ROW && texts.nextNode()) words += ` ${texts.currentNode.nodeValue?.trim()}`;
  return words.length > LONGEST_ROW ? "" : redact(words);
});

function wordsOf({ element, role }: Entry): [string, string] {
  const plain = role === "link" && !firstElementOf(element) && !matches(element, "[aria-label], [aria-labelledby]");
  const label = (plain && redact(element.textContent.trim().slice(0, LABEL_LENGTH))) || labelOf(element, role);
  const row = rowAround(parentOf(element) ?? element);
  const { group, heading, dialog } = sectionOf(element);
  return [label, `${row ? rowWords(row) : ""} ${group || heading} ${dialog}`];
}

function add(root: Element): void {
  const { candidates } = sweep(root, {
    everywhere: true,
    unrendered: true,
    onShadowRoot: (shadow) => changes.watch(shadow),
  });
  for (const candidate of withoutWrappers(candidates)) {
    if (candidate.sign === "place") continue;
    entries.set(candidate.element, candidate);
    lastSearch = undefined;
  }
}

/** The part of the page whose controls a change at `node` can rename. */
function affectedBy(node: Node): Element | undefined {
  const naming = closest(node, (one) => entries.has(one) || matches(one, `label, legend, ${HEADING}`));
  const start = naming ?? (node instanceof Element ? node : parentOf(node));
  const row = start && rowAround(start);
  if (row && rowWords(row)) return row;
  return naming && !entries.has(naming) && parentOf(naming) !== document.body ? (parentOf(naming) ?? naming) : naming;
}

function update(): void {
  const records = changes.take();
  if (!records) {
    forgetSearch();
    changes.start();
    add(document.documentElement);
    return;
  }
  const roots = new Set<Node | undefined>();
  for (const { type, target, addedNodes } of records) {
    roots.add(affectedBy(target) ?? (type === "attributes" ? target : undefined));
    for (const added of addedNodes) roots.add(added);
  }
  for (const root of roots) if (root instanceof Element && isConnected(root)) add(root);
  if (records.some(({ removedNodes }) => [...removedNodes].some((node) => node instanceof Element))) {
    for (const element of entries.keys()) if (!isConnected(element)) entries.delete(element);
  }
}

/** Every control of the document. */
export function allControls(): Entry[] {
  update();
  return [...entries.values()];
}

/** The controls that share a word with the query, best first. `alsoKnown` may have gained a listener since indexing. */
export function search(query: string, alsoKnown: Candidate[]): Ranked<Entry>[] {
  update();
  for (const element of elementsTakingClicks()) {
    if (!weighed.has(element) && !entries.has(element) && holdsAtMost(element, ROW_ELEMENTS)) add(element);
    weighed.add(element);
  }
  for (const candidate of alsoKnown.filter(({ element }) => !entries.has(element))) {
    entries.set(candidate.element, candidate);
    lastSearch = undefined;
  }
  // A run asks with the same goal at each step.
  if (lastSearch?.query !== query) {
    lastSearch = { query, matches: rank(query, [...entries.values()], (entry) => (entry.words ??= wordsOf(entry))) };
  }
  return lastSearch.matches;
}

export function forgetSearch(): void {
  changes.stop();
  entries.clear();
  lastSearch = undefined;
}
