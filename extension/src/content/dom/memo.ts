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

/** Anything but `undefined`, which in a cache means that nothing is known. */
export type Answer = NonNullable<unknown> | null;

/** A cache that is emptied when the present task ends. */
export function taskCache<Key, Value>(): { known: Map<Key, Value>; keep(key: Key, value: Value): Value } {
  const known = new Map<Key, Value>();
  function keep(key: Key, value: Value): Value {
    if (known.size === 0) queueMicrotask(() => known.clear());
    known.set(key, value);
    return value;
  }
  return { known, keep };
}

/** `compute`, with its answers kept until the present task ends. */
export function memo<Value extends Answer, Key = Element>(compute: (key: Key) => Value): (key: Key) => Value {
  const { known, keep } = taskCache<Key, Value>();
  return (key) => {
    const value = known.get(key);
    return value === undefined ? keep(key, compute(key)) : value;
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
export function measured<Value extends Answer>(measure: (element: Element) => Value): (element: Element) => Value {
  const once = memo(measure);
  return (element) => (still ? once(element) : measure(element));
}
