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
export function memo<Value extends NonNullable<unknown>>(
  compute: (element: Element) => Value,
): (element: Element) => Value {
  const cache = perTask(() => new Map<Element, Value>());
  return (element) => {
    const known = cache();
    let value = known.get(element);
    if (value === undefined) {
      value = compute(element);
      known.set(element, value);
    }
    return value;
  };
}

let still = false;

/** Runs work that only reads the page. An action cannot use it, since it may scroll and measure again in one task. */
export function whileStill<Result>(work: () => Result): Result {
  still = true;
  try {
    return work();
  } finally {
    still = false;
  }
}

/** `measure`, which asks the browser only once about an element within `whileStill`. */
export function measured<Value extends NonNullable<unknown>>(
  measure: (element: Element) => Value,
): (element: Element) => Value {
  const once = memo(measure);
  return (element) => (still ? once(element) : measure(element));
}

/** A value that each element derives from the one above it. Ancestors are computed once, and without recursion. */
export function inherited<Value>(
  derive: (element: Element, above: Value | undefined) => Value,
  up: (element: Element) => Element | null = parentOf,
  cache: () => Map<Element, Value> = perTask(() => new Map()),
): (element: Element) => Value {
  return (element) => {
    const known = cache();
    if (known.has(element)) return known.get(element) as Value;
    const path = [element];
    let above = up(element);
    for (; above && !known.has(above); above = up(above)) path.push(above);
    let value = above ? known.get(above) : undefined;
    for (let step = path.pop(); step; step = path.pop()) {
      value = derive(step, value);
      known.set(step, value);
    }
    return value as Value;
  };
}
