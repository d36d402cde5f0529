import { LABEL_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { hasArea } from "./box.ts";
import { isOutOfFlow, maskOf } from "./clips.ts";
import { memo } from "./memo.ts";
import { tidy } from "./secrets.ts";
import { parentOf, STOP, tagOf, walk } from "./tree.ts";
import { displayOf, isRendered, rectOf, showsText, styleOf } from "./visible.ts";

const ENOUGH_NODES = 30_000;
/** Text is read this far past its limit, so that a secret is never cut in two before it is redacted. */
const SPARE_LENGTH = 300;

export const isLegible = memo(showsText);

/** Whether the page has put an element where only a screen reader finds it. */
export function isTuckedAway(element: Element): boolean {
  const style = styleOf(element);
  if (!isOutOfFlow(element) && style.overflow === "visible") return false;
  const rect = rectOf(element);
  const mask = maskOf(element);
  if ((mask && !hasArea(mask)) || (style.overflow !== "visible" && !hasArea(rect))) return true;
  const parent = parentOf(element);
  const home = parent ? rectOf(parent) : rect;
  return (
    rect.right < Math.min(home.left, 0) - 100 ||
    rect.left > Math.max(home.right, innerWidth) + 100 ||
    rect.bottom < Math.min(home.top, -scrollY) - 100
  );
}

export function breaksLine(element: Element): boolean {
  return tagOf(element) === "br" || !/^(?:inline|contents|ruby)/.test(displayOf(element));
}

/** Rows lie inside each other and beside each other, so one element is read many times. */
const flowOf = memo((element): "none" | "block" | "inline" => {
  // Whether a part of a line is rendered is asked of each text in it.
  if (displayOf(element) === "inline" && !/^(?:br|svg|object)$/.test(tagOf(element))) return "inline";
  if (!isRendered(element) || isTuckedAway(element)) return "none";
  return breaksLine(element) ? "block" : "inline";
});

/** Calls `take` with each text of an element that a person can read, and with a line break between blocks. */
export function readTexts(
  root: Element,
  take: (text: string, node?: Text) => unknown,
  skip?: (element: Element) => boolean,
): void {
  let budget = ENOUGH_NODES;
  const enter = (node: Element | Text): unknown => {
    if (--budget < 0) return STOP;
    if (node instanceof Text) {
      const { data } = node;
      const parent = data.trim() !== "" && parentOf(node);
      return (!parent || isLegible(parent)) && take(data, node);
    }
    if (node === root) return true;
    const flow = skip?.(node) ? "none" : flowOf(node);
    return flow === "block" ? take("\n") !== STOP || STOP : flow === "inline";
  };
  walk(root, enter, (element) => (element === root ? breaksLine(element) : flowOf(element) === "block") && take("\n"));
}

/** An element's readable text, not yet redacted, and read only a little past `length`. */
export function rawTextOf(element: Element, length: number, skip?: (element: Element) => boolean): string {
  let text = "";
  const take = (piece: string): unknown => {
    const spaced = piece.replace(/[\s\p{Co}]+/gu, " ");
    text += text.endsWith(" ") ? spaced.trimStart() : spaced;
    return text.length > length + SPARE_LENGTH && STOP;
  };
  readTexts(element, take, skip);
  return text.slice(0, length + SPARE_LENGTH);
}

export function textOf(element: Element, length = LABEL_LENGTH): string {
  return tidy(rawTextOf(element, length), length);
}
