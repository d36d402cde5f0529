import { memo } from "./memo.ts";

// The composed tree: what the page shows once shadow roots and slots are put together.
//
// A form's fields hide its properties of the same name: in `<form><input name="parentNode">`, `form.parentNode` is the
// input. So whatever may be a form is read through the prototypes.

function reader<Value>(prototype: object, property: string): (node: Node) => Value {
  const get = Object.getOwnPropertyDescriptor(prototype, property)?.get as () => Value;
  return (node) => get.call(node);
}

export const tagOf: (element: Element) => string = reader(Element.prototype, "localName");
export const parentNodeOf = reader<ParentNode | null>(Node.prototype, "parentNode");
export const firstElementOf = reader<Element | null>(Element.prototype, "firstElementChild");
export const nextElementOf = reader<Element | null>(Element.prototype, "nextElementSibling");
export const previousElementOf = reader<Element | null>(Element.prototype, "previousElementSibling");
export const isConnected = reader<boolean>(Node.prototype, "isConnected");
export const firstChildOf = reader<Node | null>(Node.prototype, "firstChild");
export const nextOf = reader<Node | null>(Node.prototype, "nextSibling");
export const previousOf = reader<Node | null>(Node.prototype, "previousSibling");
export const childListOf = reader<NodeList>(Node.prototype, "childNodes");
const openShadowOf = reader<ShadowRoot | null>(Element.prototype, "shadowRoot");

/** Any property of an element that may be a form. */
export function read<Name extends keyof HTMLElement>(element: Element, name: Name): HTMLElement[Name] {
  return Reflect.get(Object.getPrototypeOf(element), name, element);
}

export function attr(element: Element, name: string): string | null {
  return Element.prototype.getAttribute.call(element, name);
}

export function matches(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

/** The first match among an element's own descendants, shadow roots apart. */
export function firstIn(element: Element, selector: string): Element | null {
  return Element.prototype.querySelector.call(element, selector);
}

/** The element or its nearest ancestor that matches, in its own tree. */
export function nearestIn(element: Element, selector: string): Element | null {
  return Element.prototype.closest.call(element, selector);
}

export function allIn(element: Element, selector: string): Element[] {
  return [...Element.prototype.querySelectorAll.call(element, selector)];
}

/** Whether an element has at most `count` descendants, shadow roots apart. It counts no further. */
export function holdsAtMost(element: Element, count: number): boolean {
  return !firstElementOf(element) || !read(element, "getElementsByTagName").call(element, "*").item(count);
}

export function rootOf(node: Node): Document | ShadowRoot {
  const root = Node.prototype.getRootNode.call(node);
  return root instanceof ShadowRoot ? root : document;
}

/** The elements that an attribute such as `aria-labelledby` names. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = attr(element, attribute)?.trim().split(/\s+/, 50) ?? [];
  return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

// https://dom.spec.whatwg.org/#valid-shadow-host-name
const MAY_HOST = /^(?:div|span|p|section|article|aside|blockquote|body|footer|h[1-6]|header|main|nav)$|-/;
const closedRoots = new WeakMap<Node, ShadowRoot>();

/** Asking for a closed root is slow, so an element that has none is asked once in a task. */
const hostedBy = memo((element): ShadowRoot | null => {
  const known = openShadowOf(element) ?? closedRoots.get(element);
  if (known || !(element instanceof HTMLElement)) return known ?? null;
  const closed = chrome.dom.openOrClosedShadowRoot(element);
  if (closed) closedRoots.set(element, closed);
  return closed ?? null;
});

export function shadowOf(element: Element): ShadowRoot | null {
  return MAY_HOST.test(tagOf(element)) ? hostedBy(element) : null;
}

export function parentOf(node: Node): Element | null {
  const parent = parentNodeOf(node);
  if (!(parent instanceof Element)) return parent instanceof ShadowRoot ? parent.host : null;
  const shadow = openShadowOf(parent) ?? closedRoots.get(parent);
  if (!shadow) return parent;
  // A closed root keeps `assignedSlot` to itself.
  const slot = Reflect.get(Object.getPrototypeOf(node), "assignedSlot", node);
  return slot ?? [...shadow.querySelectorAll("slot")].find((one) => one.assignedNodes().includes(node)) ?? parent;
}

export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let child = firstChildOf(shadowOf(element) ?? element); child; child = nextOf(child)) children.push(child);
  return children;
}

/** The node itself or its nearest ancestor that passes `test`. */
export function closest(node: Node, test: (element: Element) => boolean): Element | undefined {
  let element = node instanceof Element ? node : parentOf(node);
  while (element && !test(element)) element = parentOf(element);
  return element ?? undefined;
}

export function contains(ancestor: Element, node: Node): boolean {
  if (Node.prototype.contains.call(ancestor, node)) return true;
  // Only a shadow tree can put a node inside what the browser says it is outside of.
  if (rootOf(ancestor) === document && rootOf(node) === document) return false;
  return closest(node, (element) => element === ancestor) !== undefined;
}

/** What `enter` answers to end a walk. */
export const STOP = Symbol();
/** What `enter` answers where the texts directly in an element are of no use. Most of a page's nodes are texts. */
export const ELEMENTS_ONLY = Symbol();

/** An open element of a walk. Its children are taken one by one, so that an early end does not pay for a long list. */
interface Level {
  element: Element;
  outer: Level | undefined;
  next: Node | null | undefined;
  after: (node: Node) => Node | null | undefined;
}

function levelOf(element: Element, outer: Level | undefined, answer: unknown): Level {
  const listed = Array.isArray(answer) ? answer : element instanceof HTMLSlotElement ? childrenOf(element) : undefined;
  if (listed) {
    const rest = listed.values();
    return { element, outer, next: rest.next().value, after: () => rest.next().value };
  }
  const shadow = shadowOf(element);
  if (answer === ELEMENTS_ONLY && !shadow)
    return { element, outer, next: firstElementOf(element), after: nextElementOf };
  return { element, outer, next: firstChildOf(shadow ?? element), after: nextOf };
}

/**
 * Visits `root` and all below it in page order, without recursion. `enter` answers `false` to skip an element's
 * content and its `leave`, a list to visit only those children, or one of the two symbols above.
 */
export function walk(
  root: Element,
  enter: (node: Element | Text) => unknown,
  leave?: (element: Element) => void,
): void {
  let level: Level | undefined;
  for (let node: Node | null | undefined = root; ; ) {
    if (node instanceof Text) {
      if (enter(node) === STOP) return;
    } else if (node instanceof Element) {
      const answer = enter(node);
      if (answer === STOP) return;
      if (answer !== false) level = levelOf(node, level, answer);
    }
    for (; level && !level.next; level = level.outer) leave?.(level.element);
    node = level?.next;
    if (!level || !node) return;
    level.next = level.after(node);
  }
}

export function activeElement(): Element | null {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowOf(inner)?.activeElement ?? null) active = inner;
  return active;
}
