import { memo } from "../dom/memo.ts";
import { redact } from "../dom/secrets.ts";
import { isEditable } from "../dom/state.ts";
import { rawTextOf } from "../dom/text.ts";
import { closest, matches } from "../dom/tree.ts";
import { DIALOG } from "./context.ts";
import { STATED_ROW } from "./rows.ts";

const TEXT_HASHED = 3000;

const hashOf = memo((holder): string => {
  let hash = 0;
  for (const character of redact(rawTextOf(holder, TEXT_HASHED, isEditable))) {
    hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  }
  return hash.toString(36);
});

/** A hash of the text of an element's row, or else its form or dialog. A link to another page depends on neither. */
export function guardOf(element: Element): string | undefined {
  if (matches(element, "a[href]:not([href^='#'], [href^='javascript:'])")) return undefined;
  const holder = closest(element, (one) => matches(one, `${STATED_ROW}, form, ${DIALOG}`));
  const row = holder && closest(holder, (one) => matches(one, `${STATED_ROW}, ${DIALOG}`));
  return holder && hashOf(row && matches(row, STATED_ROW) ? row : holder);
}
