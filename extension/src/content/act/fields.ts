import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { REDACTED } from "../../../../packages/core/src/table/redact.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { isSecretField, noteSecrets, redact } from "../dom/secrets.ts";
import { isEditable } from "../dom/state.ts";
import { noteChange } from "./changes.ts";
import { describe } from "./reach.ts";

const SHOWN_LENGTH = 200;

/** The inputs whose value is picked, not typed, and an example of the form that each takes. */
const PICKED: Record<string, string> = {
  date: "2030-12-31",
  time: "13:45",
  "datetime-local": "2030-12-31T13:45",
  month: "2030-12",
  week: "2030-W52",
  color: "#336699",
  range: "50",
};

export function isTextControl(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** What an element takes: one line, several, a value that is set whole, or only keys. */
export function takesOf(element: Element): "line" | "lines" | "value" | "keys" {
  if (element instanceof HTMLInputElement && Object.hasOwn(PICKED, element.type)) return "value";
  if (!isEditable(element)) return "keys";
  return element instanceof HTMLInputElement ? "line" : "lines";
}

export function contentOf(field: Element): string {
  if (isTextControl(field)) return field.value;
  return field instanceof HTMLElement ? field.textContent : "";
}

/** A field's content as the table would show it. */
export function shownContentOf(field: Element, secret: boolean): string {
  const content = contentOf(field);
  noteSecrets();
  return content && (secret || isSecretField(field)) ? REDACTED : clip(redact(content), SHOWN_LENGTH);
}

/** Whether content has the text in it. A page may add a mask's punctuation, or change case and white space. */
export function holdsText(content: string, text: string): boolean {
  const [held, wanted] = [content, text].map((side) =>
    side
      .normalize()
      .replace(/[\s\p{P}\p{Cf}]/gu, "")
      .toLowerCase(),
  );
  return wanted ? Boolean(held?.includes(wanted)) : content.includes(text.trim());
}

/** Refuses text that the browser would cut short or throw away. */
export function assertFits(field: Element, text: string, kept: number): void {
  if (!isTextControl(field)) return;
  const refuse = (why: string): never => {
    throw new JevtabError("bad_input", `The ${describe(field)} ${why}.`);
  };
  // A browser ignores `maxlength` on a number or a picked value.
  const limited = field.type !== "number" && !PICKED[field.type];
  if (limited && field.maxLength >= 0 && kept + text.length > field.maxLength)
    refuse(`takes at most ${field.maxLength} characters`);
  if (!(field instanceof HTMLInputElement)) return;
  if (/[\r\n]/.test(text)) refuse("takes one line");
  const example = field.type === "number" ? "1234.5" : PICKED[field.type];
  if (!example || kept > 0) return;
  const trial = document.createElement("input");
  for (const limit of ["type", "min", "max", "step"] as const) trial[limit] = field[limit];
  trial.value = text;
  const normalised = /^(number|datetime-local)$/.test(field.type) && trial.value !== "";
  if (!normalised && trial.value.toLowerCase() !== text.toLowerCase()) {
    refuse(field.type === "range" ? "has no such value on its scale" : `takes a value such as ${example}`);
  }
}

/** Tells the page of a value that was set by script, as the browser does after a person's choice. */
export function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
  noteChange();
}
