import { JevtabError } from "../protocol/errors.ts";
import { repeated } from "../protocol/supplied.ts";
import { MAX_ITEMS } from "../table/limits.ts";
import { clip } from "../text/clip.ts";
import type { Page } from "./decider.ts";
import { ALIASES, Aliased, isObject } from "./supplied/aliases.ts";
import { rowOf, type SuppliedRow } from "./supplied/element.ts";

const MAX_WRAPPERS = 4;
/** Where the viewport's width is not given, no screen is taken to be wider than this. */
const WIDEST_SCREEN = 8000;

function bad(message: string): JevtabError {
  return new JevtabError("bad_observation", message);
}

/** The objects from the outermost down to the one that holds the elements. A page's facts may be in any of them. */
function unwrap(snapshot: unknown): { layers: Aliased[]; elements: object } {
  if (
    isObject(snapshot) &&
    (("ok" in snapshot && snapshot.ok === false) || ("status" in snapshot && snapshot.status === "error"))
  )
    throw bad("The observation reports a failure of the tool that made it.");
  const layers: Aliased[] = [];
  for (let inner = snapshot; isObject(inner) && layers.length <= MAX_WRAPPERS; ) {
    if (Array.isArray(inner)) return { layers, elements: inner };
    const layer = new Aliased(inner);
    layers.unshift(layer);
    const elements = layer.object("elements");
    if (elements)
      return { layers: [...layers, ...layer.all("wrapper").map((beside) => new Aliased(beside))], elements };
    inner = layer.object("wrapper");
  }
  const names = `${ALIASES.elements.join(", ")}, at the top or inside ${ALIASES.wrapper.join(", ")}`;
  throw bad(`The observation has no list of elements. It was looked for under ${names}.`);
}

/** The elements in page order, from a list, a tree, or a map by ref. */
function flatten(elements: object): Aliased[] {
  const listed = Array.isArray(elements) ? elements : Object.entries(elements).map(([ref, rest]) => ({ ...rest, ref }));
  const flat: Aliased[] = [];
  for (const stack = listed.toReversed(); stack.length > 0; ) {
    if (flat.length + stack.length > MAX_ITEMS)
      throw new JevtabError("too_large", `The observation is over the limit of ${MAX_ITEMS} elements.`);
    const element = new Aliased(stack.pop());
    flat.push(element);
    for (const child of element.list("children")?.toReversed() ?? []) stack.push(child);
  }
  return flat;
}

function scrollOf(given: object | undefined, viewport: Aliased): Page["scroll"] {
  const scroll = new Aliased(given);
  const y = scroll.number("y");
  if (y === undefined) return undefined;
  const height = scroll.number("height") ?? Number.POSITIVE_INFINITY;
  return { y, height, viewport: scroll.number("viewport") ?? viewport.number("height") ?? 0 };
}

/** A snapshot lists what no scrolling would reveal, such as a closed drawer's links. Jevtab's own table does not. */
function onCanvas(given: Aliased, { rect }: SuppliedRow, viewport: Aliased, scrolled: number): boolean {
  if (given.flag("inView") === false && given.list("operations")) return true;
  if (given.flag("visible") === false) return false;
  if (!rect) return true;
  const { x, y, width, height } = rect;
  return (
    width * height > 0 && x + width > 0 && x < (viewport.number("width") ?? WIDEST_SCREEN) && y + height + scrolled > 0
  );
}

/** Reads a table that a caller supplies: Jevtab's own observation, or another tool's snapshot. */
export function suppliedPage(snapshot: unknown): Page & { elements: SuppliedRow[] } {
  const { layers, elements: listed } = unwrap(snapshot);
  const first = <T>(read: (layer: Aliased) => T): T | undefined =>
    layers.map(read).find((found) => found !== undefined);
  const viewport = new Aliased(first((layer) => layer.object("viewport")));
  const scroll = scrollOf(
    first((layer) => layer.object("scroll")),
    viewport,
  );

  const located = flatten(listed).flatMap((given) => {
    const row = rowOf(given);
    return row ? [{ given, row }] : [];
  });
  if (located.length === 0) {
    const names = `a ref (${ALIASES.ref.join(", ")}) or a selector (${ALIASES.selector.join(", ")})`;
    throw bad(`The observation has no element with a usable locator: ${names}.`);
  }
  const twice = repeated(located.map(({ row }) => row.ref));
  if (twice !== undefined) throw bad(`The ref "${clip(twice, 80)}" is a duplicate: it names two elements.`);
  const rows = located.filter(({ given, row }) => onCanvas(given, row, viewport, scroll?.y ?? 0)).map(({ row }) => row);
  if (rows.length === 0) throw bad("Every element of the observation is hidden or off the canvas.");

  const indexed = rows.every(({ index }) => /^\d{1,9}$/.test(index)) && !repeated(rows.map(({ index }) => index));
  const elements = indexed ? rows : rows.map((row, place) => ({ ...row, index: String(place + 1) }));
  const text = first((layer) => layer.all("text").find((found) => typeof found === "string"));
  return {
    url: first((layer) => layer.text("url")) ?? "",
    title: first((layer) => layer.text("title")) ?? "",
    text: text ?? [...new Set(rows.flatMap(({ context, label }) => [context, label]))].filter(Boolean).join(". "),
    scroll,
    elements,
  };
}
