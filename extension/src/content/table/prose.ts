import { TEXT_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { clip, oneLine } from "../../../../packages/core/src/text/clip.ts";
import { type Box, encloses, hasArea, intersect, pointIn } from "../dom/box.ts";
import { elementAt } from "../dom/hit.ts";
import { inherited } from "../dom/inherited.ts";
import { type Layout, rangeOver } from "../dom/layout.ts";
import { redact } from "../dom/secrets.ts";
import { isLegible } from "../dom/text.ts";
import { closest, contains, matches, parentOf } from "../dom/tree.ts";
import { displayOf, isInert, isShown, styleOf } from "../dom/visible.ts";

/** A line of the prose in view, not yet redacted, and the nodes that it came from. */
export interface Line {
  text: string;
  nodes: Text[];
}

/** A text longer than this is cut to the part that is in view. */
const LONG_TEXT = 600;
const OPAQUE = "dialog, img, video, canvas, iframe";

/** The element that makes a line, and the box inside it, such as a cell, that makes a word end. */
const blockOf = inherited<{ line: Element; cell: Element }>((element, above) => {
  const display = displayOf(element);
  if (!above || !/^(?:inline|contents|ruby|table-cell)/.test(display)) return { line: element, cell: element };
  return /^(?:inline-|table-cell)/.test(display) ? { line: above.line, cell: element } : above;
});

function paints(element: Element): boolean {
  const { backgroundColor, backgroundImage, backdropFilter } = styleOf(element);
  return (
    backgroundColor !== "rgba(0, 0, 0, 0)" ||
    backgroundImage !== "none" ||
    backdropFilter !== "none" ||
    matches(element, OPAQUE)
  );
}

/** Whether something is painted over a text. A transparent layer, such as a card's stretched link, hides nothing. */
function isCovered(text: Text, parent: Element, visible: Box): boolean {
  const lines = [...rangeOver(text).getClientRects()]
    .slice(0, 200)
    .map((line) => intersect(line, visible))
    .filter(hasArea);
  const { x, y } = pointIn(lines[lines.length >> 1] ?? visible);
  const hit = elementAt(x, y);
  if (!hit || hit === parent || styleOf(parent).pointerEvents === "none") return false;
  const cover = closest(hit, (one) => contains(one, parent) || paints(one));
  return cover !== undefined && !contains(cover, parent);
}

/** The part of a long text that lies between the top and the bottom of what shows of it, in whole words. */
function partInView(text: Text, { top, bottom }: Box): string {
  const firstWhere = (test: (rect: DOMRect) => boolean): number => {
    let [low, high] = [0, text.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (test(rangeOver(text, middle, Math.min(middle + 20, text.length)).getBoundingClientRect())) high = middle;
      else low = middle;
    }
    return high;
  };
  const start = firstWhere((rect) => rect.top >= top);
  const end = Math.min(
    firstWhere((rect) => rect.top >= bottom),
    start + TEXT_LENGTH,
  );
  // It is redacted with its surroundings, so that a secret which the edge cuts through is still known for one.
  const [from, to] = [Math.max(start - LONG_TEXT / 4, 0), end + LONG_TEXT / 4];
  const part = redact(text.data.slice(from, to));
  const [before, after] = [from > 0 ? LONG_TEXT / 8 : 0, to < text.length ? LONG_TEXT / 8 : 0];
  return part.slice(before, part.length - after);
}

/** The lines that a person can read in the viewport. `reached` are controls that a hit test has found in view. */
export function linesInView(texts: (Text | "\n")[], layout: Layout, reached: Set<Element>): Line[] {
  const lines: Line[] = [];
  const uncovered = new Set<Element>();
  let last: { line: Element; cell: Element } | undefined;
  let length = 0;
  for (const node of texts) {
    const line = lines.at(-1);
    const parent = node !== "\n" && parentOf(node);
    if (length > 2 * TEXT_LENGTH) break;
    if (node === "\n") last = undefined;
    if (node === "\n" || !parent) continue;
    const { data } = node;
    if (data.trim() === "") {
      if (line) line.text += " ";
      continue;
    }
    if (!isShown(parent)) continue;
    const whole = rangeOver(node).getBoundingClientRect();
    const visible = layout.visibleBox(parent, whole);
    if (!visible || !isLegible(parent) || isInert(parent)) continue;
    const block = blockOf(parent);
    const known =
      uncovered.has(block.cell) ||
      closest(parent, (one) => reached.has(one) || one === block.cell) !== block.cell ||
      reached.has(block.cell);
    if (!known && isCovered(node, parent, visible)) continue;
    if (!known) uncovered.add(block.cell);
    const shown = data.length > LONG_TEXT && !encloses(visible, whole) ? partInView(node, visible) : data;
    const text = styleOf(parent).whiteSpaceCollapse === "collapse" ? shown.replace(/\s+/g, " ") : shown;
    length += text.length;
    if (line && last?.line === block.line) {
      line.text += last.cell === block.cell ? text : ` ${text}`;
      line.nodes.push(node);
    } else lines.push({ text, nodes: [node] });
    last = block;
  }
  return lines;
}

export function proseOf(lines: Line[]): string {
  const all = lines.flatMap(({ text }) => text.slice(0, 2 * TEXT_LENGTH).split("\n"));
  const tidied = all.map((line) => oneLine(line.replace(/\p{Co}/gu, ""))).filter(Boolean);
  // Redacted as a whole, since a code may stand on the line after its name.
  return clip(redact(tidied.join("\n")), TEXT_LENGTH);
}
