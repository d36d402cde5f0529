import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { oneLine } from "../../../../packages/core/src/text/clip.ts";
import { literal } from "../../../../packages/core/src/text/pattern.ts";
import { Layout } from "../dom/layout.ts";
import { elementOf } from "../dom/refs.ts";
import { isSecretField } from "../dom/secrets.ts";
import { isEditable } from "../dom/state.ts";
import { breaksLine, isLegible, isTuckedAway } from "../dom/text.ts";
import { parentOf, walk } from "../dom/tree.ts";
import { isRendered, styleOf } from "../dom/visible.ts";
import { isTextControl, takesOf } from "./fields.ts";
import { takeFocus } from "./focus.ts";
import { arm } from "./guard.ts";
import { reach, reveal, unusable } from "./reach.ts";
import { shadowRootsIn } from "./shadow-roots.ts";

interface Run {
  node: Text;
  start: number;
}

/** The text that shows below an element, with a space between blocks, and where in it each text node begins. */
function shownText(root: Element, withFields: boolean): { text: string; runs: Run[] } {
  const runs: Run[] = [];
  let text = "";
  const part = (element: Element): void => {
    if (breaksLine(element)) text += " ";
  };
  const enter = (node: Element | Text): boolean => {
    if (node instanceof Text) {
      const parent = parentOf(node);
      if (!parent || !isLegible(parent)) return false;
      runs.push({ node, start: text.length });
      text += node.data;
      return false;
    }
    if (!isRendered(node) || isTuckedAway(node) || isTextControl(node) || (!withFields && isEditable(node)))
      return false;
    part(node);
    return true;
  };
  walk(root, enter, part);
  return { text, runs };
}

/** Each place where the words show, in order, on the canvas. White space is folded, and case counts. */
function* rangesOf(root: Element, wanted: string, withFields: boolean): Generator<Range> {
  const words = oneLine(wanted).split(" ").map(literal);
  const { text, runs } = shownText(root, withFields);
  const layout = new Layout();
  for (const { 0: found, index } of text.matchAll(new RegExp(words.join("\\s+"), "gi"))) {
    const first = runs.findLast(({ start }) => start <= index);
    const last = runs.findLast(({ start }) => start < index + found.length);
    const parent = first && parentOf(first.node);
    if (!parent || !last) continue;
    if (oneLine(found) !== oneLine(wanted) && styleOf(parent).textTransform === "none") continue;
    if (/off_canvas|clipped/.test(layout.place(parent))) continue;
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, index + found.length - last.start);
    yield range;
  }
}

/** Whether a person could read this text somewhere on the page. Field values do not count. */
export function hasText(wanted: string): boolean {
  const root = document.documentElement;
  if (!root) return false;
  // Asking for styles is slow, and most pages do not have the words at all.
  const source = [root, ...shadowRootsIn(root)]
    .map(({ textContent }) => textContent)
    .join(" ")
    .toLowerCase();
  const words = oneLine(wanted).toLowerCase().split(" ");
  return words.every((word) => source.includes(word)) && !rangesOf(root, wanted, false).next().done;
}

/** Selects some text of an element or of the page, or all of an element's. */
export async function selectText(
  id: number | undefined,
  wanted: string | undefined,
  connection: AbortSignal,
): Promise<void> {
  const element = id === undefined ? (document.body ?? document.documentElement) : elementOf(id);
  const absent = (): JevtabError =>
    new JevtabError("target_unusable", "That text is not there to select.", {
      fix: "Give the text as the page shows it.",
    });
  // Whether a guess is found would tell what the field holds.
  if (wanted && isSecretField(element)) throw unusable(element, "holds a secret, so only all of it can be selected");
  if (id !== undefined) await reach(element);
  if (isTextControl(element)) {
    const start = element.value.indexOf(wanted ?? "");
    if (start < 0) throw absent();
    if (wanted && element.selectionStart === null) throw unusable(element, "lets only all of its text be selected");
    arm({ element }, connection).takeOver();
    takeFocus(element);
    if (wanted) element.setSelectionRange(start, start + wanted.length);
    else element.select();
    return;
  }
  const [range] = wanted ? rangesOf(element, wanted, true) : [];
  if (wanted && !range) throw absent();
  const holder = (range && parentOf(range.startContainer)) ?? element;
  arm({ element }, connection).takeOver();
  if (takesOf(holder) === "lines") takeFocus(holder);
  reveal(holder, "nearest");
  if (range)
    getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  else getSelection()?.selectAllChildren(element);
}
