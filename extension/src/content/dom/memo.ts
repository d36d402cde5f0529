import { parentOf } from "./tree.ts";

/** Gives one value for as long as the present task runs. The page cannot change meanwhile, so it may hold a cache. */
export function perTask<Value>(create: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    if (value === undefined) {
      value = create();
      queueMicrotask(() => {
        value = undefined;
      });
    }
    return value;
  };
}

/** `compute`, with its answers kept until the present task ends. */
export function memo<Value>(compute: (element: Element) => Value): (element: Element) => Value {
  const cache = perTask(() => new Map<Element, Value>());
  return (element) => {
    const known = cache();
    if (!known.has(element)) known.set(element, compute(element));
    return known.get(element) as Value;
  };
}

/** A value that each element derives from the one above it. Ancestors are computed once, and without recursion. */
export function inherited<Value>(
  derive: (element: Element, above: Value | undefined) => Value,
  up: (element: Element) => Element | null = parentOf,
  cache: () => Map<Element, Value> = perTask(() => new Map()),
): (element: Element) => Value {
  return (element) => {
    const known = cache();
    const path: Element[] = [];
    let above: Element | null = element;
    for (; above && !known.has(above); above = up(above)) path.push(above);
    let value = above ? known.get(above) : undefined;
    for (const step of path.reverse()) {
      value = derive(step, value);
      known.set(step, value);
    }
    return value as Value;
  };
}
