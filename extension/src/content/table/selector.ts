import { inherited } from "../dom/inherited.ts";
import { perTask } from "../dom/memo.ts";
import { redact } from "../dom/secrets.ts";
import { allIn, attr, parentNodeOf, read, rootOf, tagOf } from "../dom/tree.ts";

type Scope = Document | ShadowRoot | Element;

/** Leads from a shadow host to its root. */
const INTO_SHADOW = " >>> ";
const NAMING = ["data-testid", "data-test", "data-cy", "name", "aria-label", "href", "placeholder"];
const LANDMARK = /^(?:html|body|main|nav|header|footer|aside|form|dialog)$/;
/** Frameworks number their ids anew on each load. */
const GENERATED_ID =
  /^(?:[:«_]r_?\w*[:»_]|ember\d|mui-\d|radix-|headlessui-|react-|ext-gen|yui_)|[\da-f]{8}-[\da-f]{4}|[\da-f]{12}|\d{5}/i;
const LONGEST_VALUE = 100;
const LONGEST_PATH = 40;

const tallies = perTask(() => new Map<Scope, Map<string, Map<string | null, number>>>());
const places = perTask(() => new Map<Element, string>());

function select(scope: Scope, selector: string): Element[] {
  return scope instanceof Element ? allIn(scope, selector) : [...scope.querySelectorAll(selector)];
}

/** How many elements of a tag have a value of an attribute. One search serves all rows. */
function countOf(scope: Scope, tag: string, name: string, value: string | null): number {
  const byKind = tallies().get(scope) ?? new Map<string, Map<string | null, number>>();
  tallies().set(scope, byKind);
  const kind = name ? `${tag}[${name}]` : tag;
  let tally = byKind.get(kind);
  if (!tally) {
    tally = new Map();
    for (const one of select(scope, kind))
      tally.set(name && attr(one, name), (tally.get(name && attr(one, name)) ?? 0) + 1);
    byKind.set(kind, tally);
  }
  return tally.get(value) ?? 0;
}

function isUsable(value: string | null): value is string {
  return !!value && value.length <= LONGEST_VALUE && !/[\p{Cc}]|>>>|\|>/u.test(value) && redact(value) === value;
}

function idSelectorOf(element: Element): string | undefined {
  const id = attr(element, "id");
  if (!isUsable(id) || GENERATED_ID.test(id)) return undefined;
  const selector = `#${CSS.escape(id)}`;
  return rootOf(element).querySelectorAll(selector).length === 1 ? selector : undefined;
}

function parentElementOf(element: Element): Element | null {
  const parent = parentNodeOf(element);
  return parent instanceof Element ? parent : null;
}

/** The element itself or the nearest above it that has a lasting id. */
const anchorOf = inherited<{ element: Element; selector: string } | null>((element, above = null) => {
  const selector = idSelectorOf(element);
  return selector ? { element, selector } : above;
}, parentElementOf);

/** A selector that finds the element by what it is, wherever it moves. */
function namedSelectorOf(element: Element): string | undefined {
  const anchor = anchorOf(element);
  if (anchor?.element === element) return anchor.selector;
  const [scope, start] = anchor ? [anchor.element, `${anchor.selector} `] : [rootOf(element), ""];
  const tag = CSS.escape(tagOf(element));
  for (const name of NAMING) {
    const value = attr(element, name);
    if (isUsable(value) && countOf(scope, tag, name, value) === 1) {
      return `${start}${tag}[${name}="${value.replace(/["\\]/g, "\\$&")}"]`;
    }
  }
  return LANDMARK.test(tag) && countOf(scope, tag, "", "") === 1 ? start + tag : undefined;
}

function stepTo(element: Element): string {
  if (!places().has(element)) {
    const parent = parentNodeOf(element);
    const siblings = parent instanceof Element ? read(parent, "children") : (parent?.children ?? [element]);
    for (const [tag, alike] of Map.groupBy(siblings, tagOf)) {
      const name = CSS.escape(tag);
      for (const [place, one] of alike.entries())
        places().set(one, alike.length > 1 ? `${name}:nth-of-type(${place + 1})` : name);
    }
  }
  return places().get(element) ?? "*";
}

const pathOf = inherited<{ selector: string; steps: number }>((element, above) => {
  const named = namedSelectorOf(element);
  if (named) return { selector: named, steps: 1 };
  const start = above?.selector ?? (rootOf(element) === document ? undefined : ":host");
  return { selector: start ? `${start} > ${stepTo(element)}` : ":root", steps: (above?.steps ?? 0) + 1 };
}, parentElementOf);

/** A selector that matches the element and no other. Nothing, where it would take a path of absurd length. */
export function selectorOf(element: Element): string | undefined {
  const parts: string[] = [];
  for (let one: Element | undefined = element; one; ) {
    const { selector, steps } = pathOf(one);
    if (steps > LONGEST_PATH * 10 || parts.length > LONGEST_PATH) return undefined;
    parts.unshift(selector);
    const root = rootOf(one);
    one = root instanceof ShadowRoot ? root.host : undefined;
  }
  return parts.join(INTO_SHADOW);
}
