import { perTask } from "./memo.ts";
import { closest, matches, rootOf } from "./tree.ts";

const LABELABLE = "input, select, textarea, button, meter, output, progress";

const labelsByTarget = perTask(() => new Map<Node, Map<string, HTMLLabelElement[]>>());

/** `element.labels` searches the whole document for each control. This searches it once for all, and only for an id. */
function labelsFor(element: Element): HTMLLabelElement[] {
  const root = rootOf(element);
  let byTarget = labelsByTarget().get(root);
  if (!byTarget) {
    const labels = root instanceof Document ? root.getElementsByTagName("label") : root.querySelectorAll("label");
    byTarget = Map.groupBy(labels, (label) => label.htmlFor);
    labelsByTarget().set(root, byTarget);
  }
  return byTarget.get(element.id) ?? [];
}

/** The `<label>` elements of a form control. */
export function labelsOf(element: Element): Element[] {
  if (!matches(element, LABELABLE)) return [];
  const around = closest(element, (one) => one instanceof HTMLLabelElement);
  const labels = new Set([around, ...(element.id ? labelsFor(element) : [])]);
  return [...labels].filter(
    (label): label is HTMLLabelElement => label instanceof HTMLLabelElement && label.control === element,
  );
}
