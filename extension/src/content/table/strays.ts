import { type Box, touches } from "../dom/box.ts";
import { noteShadowRoot } from "../dom/secrets.ts";
import { attr, firstElementOf, isConnected, nextElementOf, parentOf, read, shadowOf, tagOf } from "../dom/tree.ts";
import { hasBox, rectOf } from "../dom/visible.ts";
import { Changes } from "./changes.ts";
import { movingSelectorsOf, type SheetFacts, sheetFactsOf } from "./sheets.ts";

// A large page is read only near the viewport, and boxes that lie far from it are skipped with all that they hold. But
// a fixed, absolute or transformed box can be in view while its parent is not. These are the strays: they are found
// once for each document, and the list is kept right as the page changes.

/** A list with more children than this is searched by halves, which takes them to be in order from top to bottom. */
export const LONG_LIST = 64;

/** Such a selector can come to match an element though nothing in it or above it has changed. */
const DEPENDS_ON_STATE = /[+~](?!=)|:(?:has|checked|target|hover|focus|open|popover-open|nth|first|last|only|empty)/;

const strays = new Set<Element>();
/** Content that the browser does not lay out for now. Asking for its style would be slow, so it waits until it shows. */
const dormant = new Set<Element>();
const changes = new Changes();
let sheets: SheetFacts[] = [];
let movingText = "";
let stateful = "";

export function isStray(element: Element): boolean {
  return strays.has(element);
}

function mayStray(style: CSSStyleDeclaration, inline: boolean, inLongList: boolean): boolean {
  const { position } = style;
  if (position !== "static" && (position !== "relative" || style.inset !== "0px")) return true;
  if (inline) return false;
  if (style.transform !== "none" || style.translate !== "none") return true;
  return inLongList && (style.float !== "none" || style.order !== "0" || style.gridRowStart !== "auto");
}

/** Looks at an element and, if `deep`, at all that it holds. */
function survey(root: Element, deep: boolean, awake = false): void {
  const rootParent = parentOf(root);
  const isLong = (list: Element): boolean => read(list, "childElementCount") > LONG_LIST;
  const pending: [Element, boolean][] = [[root, rootParent !== null && isLong(rootParent)]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [element, inLongList] = next;
    const style = getComputedStyle(element);
    const { display } = style;
    const inline = display === "inline";
    const first = firstElementOf(element);
    if (mayStray(style, inline, inLongList)) strays.add(element);
    else strays.delete(element);
    if (!deep) return;
    const sleeps = display === "none" || (first && !inline && style.contentVisibility !== "visible");
    if (sleeps && !(awake && element === root)) {
      if (first || tagOf(element).includes("-") || !read(element, "firstChild")) dormant.add(element);
      continue;
    }
    // Asking for a closed root is slow, and a span that holds text is the commonest element of all.
    const shadow =
      inline && tagOf(element) === "span" && read(element, "firstChild")
        ? read(element, "shadowRoot")
        : shadowOf(element);
    if (shadow) {
      changes.watch(shadow);
      noteShadowRoot(shadow);
      for (const child of shadow.children) pending.push([child, shadow.childElementCount > LONG_LIST]);
    }
    const long = first !== null && isLong(element);
    for (let child = first; child; child = nextElementOf(child)) pending.push([child, long]);
  }
}

/** Whether a change of an attribute can move what the element holds, as far as the style sheets tell. */
function movesContent({ target, attributeName, oldValue }: MutationRecord): boolean {
  if (attributeName === "style" || !attributeName) return false;
  const element = target as Element;
  if (!sheets.every(({ readable }) => readable) || read(element, "getRootNode").call(element) !== document) return true;
  if (attributeName !== "class" && attributeName !== "id") return movingText.includes(`[${attributeName}`);
  const [before = [], after = []] = [oldValue, attr(element, attributeName)].map((value) => value?.split(/\s+/));
  const flipped = [...before, ...after].filter((name) => name && before.includes(name) !== after.includes(name));
  return flipped.some((name) => movingText.includes(CSS.escape(name)));
}

function apply(records: MutationRecord[]): void {
  const deep = new Set<Node>();
  const shallow = new Set<Node>();
  for (const record of records) {
    for (const added of record.addedNodes) deep.add(added);
    if (record.type === "attributes") (movesContent(record) ? deep : shallow).add(record.target);
  }
  for (const node of new Set([...deep, ...shallow])) {
    if (node instanceof Element && isConnected(node)) survey(node, deep.has(node));
  }
}

function update(near: Box): void {
  const present = sheetFactsOf(document);
  const records = changes.take();
  if (records && present.length === sheets.length && present.every((facts, place) => facts === sheets[place])) {
    apply(records);
  } else {
    forgetStrays();
    changes.start();
    sheets = present;
    const moving = present.flatMap(movingSelectorsOf);
    movingText = moving.join();
    stateful = moving.filter((selector) => DEPENDS_ON_STATE.test(selector)).join();
    survey(document.documentElement, true);
  }
  if (stateful) for (const element of document.querySelectorAll(`:is(${stateful})`)) survey(element, false);
  for (const element of dormant) {
    const awake =
      hasBox(element) && (getComputedStyle(element).contentVisibility !== "auto" || touches(rectOf(element), near));
    if (awake || !isConnected(element)) dormant.delete(element);
    if (awake) survey(element, true, true);
  }
}

/** The strays that have a box now. */
export function liveStrays(near: Box): Element[] {
  update(near);
  for (const element of strays) if (!isConnected(element)) strays.delete(element);
  return [...strays].filter((element) => hasBox(element, { contentVisibilityAuto: false }));
}

export function forgetStrays(): void {
  changes.stop();
  strays.clear();
  dormant.clear();
}
