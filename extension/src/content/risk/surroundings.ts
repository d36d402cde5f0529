import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Surroundings } from "../../links/page/risk.ts";
import { labelOf, nameOf, textOf } from "../dom/name.ts";
import { redact } from "../dom/secrets.ts";
import { isEditable } from "../dom/state.ts";
import { attr, closest, contains, matches, read } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { formOf } from "./controls.ts";
import { groupOf } from "./group.ts";
import { findAll, partAround } from "./parts.ts";

const TEXT_LENGTH = 1000;
const NAME_LENGTH = 200;
const DROPDOWNS = 10;
const FILLED_FIELDS = 20;

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover], .modal, #modal";
const FIELDS = "input, textarea, select, [contenteditable]";
const SEARCHING = /search|filter|\bfind\b|\bsort\b|검색|필터|搜索|搜尋|筛选|篩選/i;
const CARD =
  /\bcc-(?:number|csc|exp)|(?:card|\bcc)[ _-]?(?:number|num|no\b)|\bcv[vc]|\biban\b|\bmm ?\/ ?yy\b|카드 ?번호|卡[号號]|安全[码碼]/i;
const PAYMENT_FRAME = /stripe|braintree|adyen|paypal|\bcard\b|payment/i;

function written(element: Element, names: string[]): string {
  return names.map((name) => attr(element, name) ?? "").join(" ");
}

export function isSearchField(field: Element): boolean {
  return (
    matches(field, "[type=search], [role=searchbox], [name=q], [name=query]") ||
    SEARCHING.test(`${written(field, ["id", "name", "placeholder"])} ${nameOf(field)}`)
  );
}

function isCardField(field: Element): boolean {
  if (!isShown(field)) return false;
  if (matches(field, "iframe")) return PAYMENT_FRAME.test(written(field, ["title", "name", "src"]));
  return CARD.test(`${written(field, ["autocomplete", "id", "name", "placeholder"])} ${nameOf(field)}`);
}

/** A long checkout page has its card fields far from its button. */
function hasCardFields(fields: Element[]): boolean {
  return [...fields, ...document.querySelectorAll("input[autocomplete*=cc-], iframe[title]")].some(isCardField);
}

function isFilled(field: Element): boolean {
  if (matches(field, "[type=checkbox], [type=radio]")) return matches(field, ":checked");
  return isEditable(field) && (field instanceof HTMLInputElement ? field.value !== "" : hasDraft(field));
}

function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ index }) => index).join();
  if (field instanceof HTMLInputElement) return `${field.checked} ${field.value}`;
  return field instanceof HTMLTextAreaElement ? field.value : (read(field, "textContent") ?? "");
}

function hasDraft(field: Element): boolean {
  return !matches(field, "input, select") && isEditable(field) && isShown(field) && contentOf(field).trim() !== "";
}

function draftNear(group: Element, fields: Element[]): Surroundings["draft"] {
  const drafts = fields.filter(hasDraft);
  if (drafts.length === 0) return undefined;
  return drafts.some((draft) => contains(group, draft)) ? "beside" : "around";
}

function headingIn(root: Element): string | undefined {
  const heading = findAll(root, "h1, h2, h3, h4, h5, legend, [role=heading]").find(isShown);
  return attr(root, "aria-label") ?? (heading && textOf(heading, NAME_LENGTH));
}

/** What is around an element, and the values of the fields there, which never leave the frame. */
export function surroundingsOf(element: Element): { around: Surroundings; values: string[] } {
  const form = formOf(element);
  const dialog = closest(element, (up) => matches(up, DIALOGS));
  const part = dialog ?? partAround(form ?? element);
  const holder = form ?? part;
  const fields = findAll(holder, `${FIELDS}, iframe`);
  const typed = fields.filter(isEditable);
  const heading = clip(headingIn(holder) ?? headingIn(part) ?? "", NAME_LENGTH);
  const named = `${written(holder, ["id", "role", "action"])} ${dialog || form ? headingIn(holder) : ""}`;
  const group = groupOf(element);
  const signsIn = fields.some((field) => matches(field, "[type=password]"));
  const around = {
    dialog: dialog !== undefined,
    search: SEARCHING.test(named) || (form !== undefined && typed.length > 0 && typed.every(isSearchField)),
    card: form ? fields.some(isCardField) : hasCardFields(fields),
    draft: draftNear(group, fields),
    filled: (signsIn ? [] : fields.filter(isFilled))
      .slice(0, FILLED_FIELDS)
      .map((field) => clip(`${labelOf(field)} ${attr(field, "name") ?? ""}`, NAME_LENGTH)),
    page: clip(redact(`${document.title} ${location.pathname}`), TEXT_LENGTH),
    posts: form !== undefined && matches(form, "[method=post i]"),
    heading,
    beside: clip(textOf(group, TEXT_LENGTH), TEXT_LENGTH),
    text: clip(textOf(part, TEXT_LENGTH), TEXT_LENGTH),
    chosen: fields
      .flatMap((field) => (field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.label ?? []) : []))
      .slice(0, DROPDOWNS)
      .map((label) => clip(label, NAME_LENGTH)),
  };
  return { around, values: (form ? [...fields, ...findAll(part, FIELDS)] : fields).map(contentOf) };
}
