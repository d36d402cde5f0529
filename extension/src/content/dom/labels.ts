import { memo } from "./memo.ts";
import { matches, nearestIn, rootOf } from "./tree.ts";

const LABELABLE = "input, select, textarea, button, meter, output, progress";

/** `element.labels` searches the whole document for each control. This searches it once for all, and only for an id. */
const labelsByTarget = memo((root: Document | ShadowRoot) => {
  const labels = root instanceof Document ? root.getElementsByTagName("label") : root.querySelectorAll("label");
  return Map.groupBy(labels, (label) => label.htmlFor);
});

/** The `<label>` elements of a form control. */
export function labelsOf(element: Element): Element[] {
  if (!matches(element, LABELABLE)) return [];
  const around = nearestIn(element, "label");
  const labels = new Set([around, ...((element.id && labelsByTarget(rootOf(element)).get(element.id)) || [])]);
  return [...labels].filter(
    (label): label is HTMLLabelElement => label instanceof HTMLLabelElement && label.control === element,
  );
}
