import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Surroundings } from "../../links/page/risk.ts";
import { nameOf, textOf } from "../dom/name.ts";
import { isEditable } from "../dom/state.ts";
import { attr, closest, matches, parentOf, read, STOP, walk } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { formOf } from "./controls.ts";

/** The most elements that still count as one part of a page. */
const PART_ELEMENTS = 150;
const ELEMENTS_SEARCHED = 5000;
const TEXT_LENGTH = 1000;
const NAME_LENGTH = 200;
const DROPDOWNS = 10;

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal, #modal";
const FIELDS = "input, textarea, select, [contenteditable]";
const SEARCHING = /search|filter|\bfind\b|\bsort\b|검색|필터|搜索|搜尋|筛选|篩選/i;
const CARD =
  /\bcc-(?:number|csc|exp)|(?:card|\bcc)[ _-]?(?:number|num|no\b)|\bcv[vc]|\biban\b|카드 ?번호|卡[号號]|安全[码碼]/i;
const PAYMENT_FRAME = /stripe|braintree|adyen|paypal|\bcard\b|payment/i;

/** The elements under `root` that match, in shadow roots too. It gives up on the rest of a huge subtree. */
export function findAll(root: Element, selector: string): Element[] {
  const found: Element[] = [];
  let budget = ELEMENTS_SEARCHED;
  walk(root, (node) => {
    if (!(node instanceof Element)) return false;
    if (matches(node, selector)) found.push(node);
    return --budget > 0 || STOP;
  });
  return found;
}

export function isSmall(root: Element): boolean {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  let count = 0;
  while (count <= PART_ELEMENTS && walker.nextNode()) count += 1;
  return count <= PART_ELEMENTS;
}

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

function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ index }) => index).join();
  if (field instanceof HTMLInputElement) return `${field.checked} ${field.value}`;
  return field instanceof HTMLTextAreaElement ? field.value : (read(field, "textContent") ?? "");
}

function hasDraft(field: Element): boolean {
  return !matches(field, "input, select") && isEditable(field) && isShown(field) && contentOf(field).trim() !== "";
}

/** The widest small part of the page around an element. A total or a heading is often just outside the form. */
function partAround(element: Element): Element {
  let part = element;
  for (let up = parentOf(part); up && part !== document.body && isSmall(up); up = parentOf(up)) part = up;
  return part;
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
  const around = {
    dialog: dialog !== undefined,
    search: SEARCHING.test(named) || (form !== undefined && typed.length > 0 && typed.every(isSearchField)),
    card: fields.some(isCardField),
    draft: fields.some(hasDraft),
    heading,
    text: clip(textOf(part, TEXT_LENGTH), TEXT_LENGTH),
    chosen: fields
      .flatMap((field) => (field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.label ?? []) : []))
      .slice(0, DROPDOWNS)
      .map((label) => clip(label, NAME_LENGTH)),
  };
  return { around, values: (form ? [...fields, ...findAll(part, FIELDS)] : fields).map(contentOf) };
}
