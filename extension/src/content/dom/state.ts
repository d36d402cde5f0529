import { inherited } from "./inherited.ts";
import { attr, matches, read } from "./tree.ts";

const UNTYPED_INPUTS = /^(?:button|checkbox|file|hidden|image|radio|range|reset|submit)$/;

const isAriaDisabled = inherited<boolean>((element, above) => {
  const stated = attr(element, "aria-disabled");
  return stated === null ? above === true : stated === "true";
});

export function isDisabled(element: Element): boolean {
  return matches(element, ":disabled") || isAriaDisabled(element);
}

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement
    ? !UNTYPED_INPUTS.test(element.type)
    : element instanceof HTMLTextAreaElement;
}

export function isRange(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === "range";
}

export function isReadonly(element: Element): boolean {
  return (isTextField(element) && element.readOnly) || attr(element, "aria-readonly") === "true";
}

/** Whether it is the kind of element that takes typed text. It may still be disabled or read-only. */
export function isEditable(element: Element): boolean {
  return isTextField(element) || read(element, "isContentEditable") === true;
}
