import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import { type Box, rectFrom } from "../dom/box.ts";
import { rangeOver } from "../dom/layout.ts";
import { isSecretField, redact } from "../dom/secrets.ts";
import { walk } from "../dom/tree.ts";
import { isRendered } from "../dom/visible.ts";

interface Piece {
  text: string;
  rect: Rect;
}

function inView({ left, top, right, bottom, width }: DOMRect): boolean {
  return width > 0 && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

function pieceOf(text: string, box: Box): Piece {
  return { text: redact(text), rect: rectFrom(box) };
}

/** The text on screen, in order, with its boxes. The host looks for secrets in it, so that none is sent to the page. */
export function shownText(): Piece[] {
  const pieces: Piece[] = [];
  walk(document.documentElement, (node) => {
    if (node instanceof Text) {
      if (node.data.trim() === "") return true;
      const box = rangeOver(node).getBoundingClientRect();
      if (inView(box)) pieces.push(pieceOf(node.data, box));
      return true;
    }
    if (!isRendered(node)) return false;
    const isField = node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;
    if (!isField && !(node instanceof HTMLSelectElement)) return true;
    const box = node.getBoundingClientRect();
    const text = isField ? node.value || node.placeholder : [...node.selectedOptions].map(({ label }) => label).join();
    // What the table redacts is blanked anyway, and must not leave the frame.
    if (inView(box) && !isSecretField(node)) pieces.push(pieceOf(text, box));
    return false;
  });
  return pieces;
}
