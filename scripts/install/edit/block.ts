import { lineEndOf, splice } from "./format.ts";
import { Untouched } from "./untouched.ts";

// A block needs no record to be undone: in a file that was there before, a line end stands in front of it.

const BEGIN = "<!-- jevtab:begin (Jevtab rewrites and removes this block) -->";
const END = "<!-- jevtab:end -->";

function rangeIn(text: string): [number, number] | undefined {
  const [start, end] = [text.indexOf(BEGIN), text.indexOf(END)];
  if (start < 0 && end < 0) return undefined;
  if (start < 0 || end < start || text.lastIndexOf(BEGIN, end) !== start) throw new Untouched("markers");
  return [start, end + END.length];
}

export function addBlock(text: string | undefined, body: string): string {
  const eol = lineEndOf(text ?? "");
  const block = [BEGIN, ...body.split("\n"), END].join(eol);
  if (text === undefined) return `${block}${eol}`;
  const range = rangeIn(text);
  return range ? splice(text, ...range, block) : `${text}${eol}${block}${eol}`;
}

/** The text without the block, or undefined if the file itself came with the block and holds nothing else. */
export function removeBlock(text: string | undefined): string | undefined {
  const range = text === undefined ? undefined : rangeIn(text);
  if (text === undefined || !range) return text;
  const before = text.slice(0, range[0]).replace(/\r?\n$/, "");
  const after = text.slice(range[1]).replace(/^\r?\n/, "");
  if (range[0] === 0 && after === "") return undefined;
  const lineLeftOpen = before !== "" && after !== "" && !before.endsWith("\n");
  return `${before}${lineLeftOpen ? lineEndOf(text) : ""}${after}`;
}
