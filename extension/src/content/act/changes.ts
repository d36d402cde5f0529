import { shadowRootsIn } from "./shadow-roots.ts";

// Tells a page's answer to an action from what it does by itself, such as a clock or a progress bar.

/** The watch ends when the frame has had no action for this long. */
const IDLE_MS = 120_000;
/** What changed by itself this recently is expected to do so again. */
const RESTLESS_MS = 2500;
const OPTIONS = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterDataOldValue: true,
};
/** What changes a page without changing its DOM. */
const EVENTS = ["input", "change", "toggle", "reset"];
const FOCUS_MARK = /\S*focus\S*/gi;

const history = new WeakMap<Node, { at: number; count: number }>();
const waiting = new Set<(real: boolean) => void>();
let observer: MutationObserver | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;
let acting = false;
let realChanges = 0;
let since = { input: false, mutation: false };

function isText(nodes: NodeList): boolean {
  return [...nodes].every((node) => node instanceof Text);
}

/** The old and new wording, if that is all that changed. */
function wordingOf({ type, target, oldValue, addedNodes, removedNodes }: MutationRecord): [string, string] | undefined {
  if (type === "characterData") return [oldValue ?? "", target.nodeValue ?? ""];
  if (type !== "childList" || !isText(addedNodes) || !isText(removedNodes)) return undefined;
  const joined = (nodes: NodeList): string => [...nodes].map(({ nodeValue }) => nodeValue).join("");
  return [joined(removedNodes), joined(addedNodes)];
}

function differBeyond(pattern: RegExp, before: string | null, after: string | null): boolean {
  const [a, b] = [before, after].map((text) => text?.replace(pattern, "").replace(/\s+/g, " ").trim());
  return a !== b;
}

/** Whether a node has been changing with no action to cause it. Digits alone give a clock away at its first tick. */
function isRestless(node: Node, onlyDigits: boolean): boolean {
  const now = performance.now();
  const last = history.get(node);
  const count = last && now - last.at < RESTLESS_MS ? last.count : 0;
  const next = acting ? count : count + (onlyDigits ? 2 : 1);
  if (!acting || count > 1) history.set(node, { at: now, count: next });
  return next > 1;
}

function isReal(record: MutationRecord): boolean {
  const { target, attributeName, oldValue } = record;
  if (attributeName !== null && target instanceof Element) {
    const value = Element.prototype.getAttribute.call(target, attributeName);
    if (value === oldValue || /focus/.test(attributeName)) return false;
    if (attributeName === "class" && !differBeyond(FOCUS_MARK, oldValue ?? "", value ?? "")) return false;
    return !isRestless(target, attributeName === "style" && !differBeyond(/[\d.-]/g, oldValue, value));
  }
  const wording = wordingOf(record);
  if (!wording) return true;
  const holder = target instanceof Text ? (target.parentNode ?? target) : target;
  return wording[0] !== wording[1] && !isRestless(holder, !differBeyond(/\d/g, ...wording));
}

function tell(real: boolean): void {
  if (real) realChanges += 1;
  for (const listener of waiting) listener(real);
}

function observeBelow(top: Node): void {
  for (const root of shadowRootsIn(top)) observer?.observe(root, OPTIONS);
}

function onMutations(records: MutationRecord[]): void {
  let real = false;
  const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
  for (const record of records) real = isReal(record) || real;
  for (const node of added) if (node instanceof Element && !added.has(node.parentNode ?? document)) observeBelow(node);
  since.mutation ||= real;
  tell(real);
}

/** Counts a change that the observer cannot see. */
export function noteChange(): void {
  tell(true);
}

function onEvent({ type }: Event): void {
  since.input ||= type === "input";
  noteChange();
}

function stop(): void {
  observer?.disconnect();
  observer = undefined;
  clearTimeout(idle);
  for (const type of EVENTS) removeEventListener(type, onEvent, true);
}

/** Starts the watch, or keeps it going. */
export function watchChanges(connection: AbortSignal): void {
  if (connection.aborted) return;
  clearTimeout(idle);
  idle = setTimeout(stop, IDLE_MS);
  connection.addEventListener("abort", stop);
  if (observer) return;
  observer = new MutationObserver(onMutations);
  observer.observe(document, OPTIONS);
  observeBelow(document);
  for (const type of EVENTS) addEventListener(type, onEvent, true);
}

/** Also watches a shadow root, which may have been attached after its host was added. */
export function watchRoot(root: ShadowRoot): void {
  observer?.observe(root, OPTIONS);
}

/** While this is set, changes are put down to an action. */
export function setActing(now: boolean): void {
  acting = now;
}

/** The number of real changes since the count was last reset. */
export function changeCount(): number {
  return realChanges;
}

/** Whether a field's value or state has changed since then, and nothing in the DOM. */
export function onlyFieldsChanged(): boolean {
  return since.input && !since.mutation;
}

export function resetChanges(): void {
  realChanges = 0;
  since = { input: false, mutation: false };
}

/** Resolves at the next change, or the next real one; after `milliseconds`; or when `signal` aborts. */
export function nextChange(milliseconds: number, onlyReal: boolean, signal: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const end = (): void => resolve();
  const listener = (real: boolean): void => void ((real || !onlyReal) && end());
  const timer = setTimeout(end, signal.aborted ? 0 : milliseconds);
  waiting.add(listener);
  signal.addEventListener("abort", end);
  return promise.finally(() => {
    clearTimeout(timer);
    waiting.delete(listener);
    signal.removeEventListener("abort", end);
  });
}
