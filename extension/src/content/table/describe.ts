import type { PageElement } from "../../../../packages/core/src/protocol/observation.ts";
import { HREF_LENGTH, LABEL_LENGTH, LISTED_OPTIONS, VALUE_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { REDACTED } from "../../../../packages/core/src/table/redact.ts";
import type { Row } from "../../links/page/table.ts";
import { type Box, rectFrom } from "../dom/box.ts";
import { nearest } from "../dom/inherited.ts";
import { memo, perTask, taskCache } from "../dom/memo.ts";
import { labelOf, nameOf } from "../dom/name.ts";
import { idOf } from "../dom/refs.ts";
import { isSecretField, tidy } from "../dom/secrets.ts";
import { isDisabled, isEditable, isRange, isReadonly, isTextField } from "../dom/state.ts";
import { textOf } from "../dom/text.ts";
import { activeElement, attr, matches, nextElementOf, referencedBy, tagOf } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { contextOf, type Surroundings, surroundingsOf } from "./context.ts";
import type { Candidate } from "./controls.ts";
import { meaningOf } from "./meaning.ts";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const TICKED = /^(?:checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const ERROR_TEXT = "[role=alert], [class*=error i], [class*=invalid i]";

const focus = perTask(() => ({ element: activeElement() }));

function isField(element: Element): element is Field {
  return (
    element instanceof HTMLInputElement ||
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement
  );
}

function flag(element: Element, name: string): boolean | undefined {
  const value = attr(element, name);
  return value === "true" || (value === "false" ? false : undefined);
}

/** What a field shows as its value, redacted. */
export function shownValueOf(element: Element, role: string): string | undefined {
  if (isTextField(element)) {
    return element.value && (isSecretField(element) ? REDACTED : tidy(element.value, VALUE_LENGTH));
  }
  if (element instanceof HTMLSelectElement) {
    return tidy([...element.selectedOptions].map(({ label }) => label).join(", "), VALUE_LENGTH);
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "range") return element.value;
    return element.files ? tidy([...element.files].map(({ name }) => name).join(", "), VALUE_LENGTH) : undefined;
  }
  if (/^(?:textbox|searchbox|combobox)$/.test(role)) return textOf(element, VALUE_LENGTH);
  const stated = attr(element, "aria-valuetext") ?? attr(element, "aria-valuenow");
  return stated === null ? undefined : tidy(stated, VALUE_LENGTH);
}

function checkedOf(element: Element, role: string): PageElement["checked"] {
  if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) {
    return element.indeterminate && element.type === "checkbox" ? "mixed" : element.checked;
  }
  const stated = attr(element, TICKED.test(role) ? "aria-checked" : "aria-pressed");
  if (stated === "mixed") return stated;
  return TICKED.test(role) || stated !== null ? stated === "true" : undefined;
}

function expandedOf(element: Element): boolean | undefined {
  return tagOf(element) === "summary" ? matches(element, "[open] > *") : flag(element, "aria-expanded");
}

/** An empty required field is not at fault until the person has left it so, or has tried to send its form. */
function faultOf(element: Element): Pick<Row, "invalid" | "message"> {
  const stated = !/^(?:false|)$/.test(attr(element, "aria-invalid") ?? "");
  const native =
    isField(element) &&
    element.willValidate &&
    !element.validity.valid &&
    (!element.validity.valueMissing || element.matches(":user-invalid"));
  if (!stated && !native) return {};
  const next = nextElementOf(element);
  const notes = [
    ...referencedBy(element, "aria-errormessage"),
    ...(next && matches(next, ERROR_TEXT) ? [next] : []),
    ...(stated ? referencedBy(element, "aria-describedby") : []),
  ];
  const shown = notes
    .filter(isShown)
    .map((note) => textOf(note))
    .find(Boolean);
  // The browser's own message may quote the value.
  const own = native && !isSecretField(element) ? tidy(element.validationMessage, LABEL_LENGTH) : "";
  return { invalid: true, message: shown || own || undefined };
}

function optionsOf(element: Element): Pick<Row, "options" | "options_omitted"> {
  const list = element instanceof HTMLSelectElement ? element : element instanceof HTMLInputElement && element.list;
  if (!list) return {};
  const usable = [...list.options].filter(
    (option) => !option.hidden && !option.matches("option[disabled], optgroup[disabled] > *"),
  );
  const options = usable
    .slice(0, LISTED_OPTIONS)
    .map((option) => tidy(option.label || (list === element ? "" : option.value), LABEL_LENGTH));
  return { options, options_omitted: usable.length - options.length || undefined };
}

const resolvedPages = taskCache<string, string>();

/** Resolving an address is slow, and the links of an index differ in little but their fragments. */
function addressOf(link: HTMLAnchorElement, written: string): string {
  const [, page, fragment] = /^([^#]*#)([\w.-]+)$/.exec(written) ?? [];
  if (!page || !fragment) return link.href;
  return (resolvedPages.known.get(page) ?? resolvedPages.keep(page, link.href.slice(0, -fragment.length))) + fragment;
}

function hrefOf(element: Element): string | undefined {
  const written = attr(element, "href") ?? attr(element, "xlink:href");
  if (written === null || !matches(element, ":any-link")) return undefined;
  const href =
    element instanceof HTMLAnchorElement ? addressOf(element, written) : URL.parse(written, document.baseURI)?.href;
  return href && !href.startsWith("javascript:") ? tidy(href.slice(0, 2 * HREF_LENGTH), HREF_LENGTH) : undefined;
}

const setAround = nearest((element) => matches(element, "fieldset, [role=radiogroup], [role=group]"));
const setName = memo(nameOf);

function groupOf(element: Element): string | undefined {
  const set = setAround(element);
  return (set && setName(set)) || tidy(attr(element, "name") ?? "", LABEL_LENGTH) || undefined;
}

function operationsOf({ element, role, sign, scrolls, reveals }: Candidate): Row["operations"] {
  const operations: Row["operations"] = [];
  const types = sign === "widget" && isEditable(element) && !isReadonly(element);
  if (element instanceof HTMLSelectElement) operations.push("SELECT");
  else if (types || isRange(element)) operations.push("TYPE_TEXT");
  else if (sign !== "place") operations.push("CLICK");
  if (types && role === "combobox") operations.push("CLICK");
  if (types && (element instanceof HTMLInputElement || /searchbox|combobox/.test(role))) operations.push("PRESS_ENTER");
  if (reveals) operations.push("HOVER");
  if (scrolls) operations.push("SCROLL");
  return operations;
}

/** All that the table says of an element, its selector apart. */
export function describe(candidate: Candidate, box: Box, in_view: boolean): Row {
  const { element, role } = candidate;
  const label = labelOf(element, role);
  const around: Surroundings = surroundingsOf(element);
  const disabled = candidate.sign !== "place" && isDisabled(element);
  const row: Row = {
    id: idOf(element, meaningOf(element, role, label, around)),
    role,
    label,
    context: contextOf(element, around),
    in_view,
    rect: rectFrom(box),
    operations: disabled ? [] : operationsOf(candidate),
    href: hrefOf(element),
    expanded: expandedOf(element),
    selected:
      flag(element, "aria-selected") ?? (/^(?:false|)$/.test(attr(element, "aria-current") ?? "") ? undefined : true),
    disabled: disabled || undefined,
    focused: (element === focus().element && (element !== document.body || isEditable(element))) || undefined,
  };
  if (role === "link") return row;
  return {
    ...row,
    value: shownValueOf(element, role),
    checked: checkedOf(element, role),
    readonly: isReadonly(element) || undefined,
    required: (isField(element) && element.required) || flag(element, "aria-required") || undefined,
    secret: isSecretField(element) || undefined,
    group: TICKED.test(role) ? groupOf(element) : undefined,
    ...faultOf(element),
    ...optionsOf(element),
  };
}
