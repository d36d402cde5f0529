import { type Answer, taskCache } from "./memo.ts";
import { parentOf } from "./tree.ts";

/** A value that each element derives from the one above it. Ancestors are computed once, and without recursion. */
export function inherited<Value extends Answer>(
  derive: (element: Element, above: Value | undefined) => Value,
  up: (element: Element) => Element | null = parentOf,
): (element: Element) => Value {
  const { known, keep } = taskCache<Element, Value>();
  return (element) => {
    let value = known.get(element);
    if (value !== undefined) return value;
    const path: Element[] = [];
    for (let above = up(element); above; above = up(above)) {
      value = known.get(above);
      if (value !== undefined) break;
      path.push(above);
    }
    for (let step = path.pop(); step; step = path.pop()) value = keep(step, derive(step, value));
    return keep(element, derive(element, value));
  };
}

/** `closest` for one test that many elements ask, with each ancestor tested once. */
export function nearest(test: (element: Element) => boolean): (element: Element) => Element | null {
  return inherited<Element | null>((element, above = null) => (test(element) ? element : above));
}
