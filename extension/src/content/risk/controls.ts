import { clip } from "../../../../packages/core/src/text/clip.ts";
import type { Control } from "../../links/page/risk.ts";
import { nameOf, textOf } from "../dom/name.ts";
import { roleOf } from "../dom/role.ts";
import { isEditable } from "../dom/state.ts";
import { attr, closest, matches, parentOf, tagOf } from "../dom/tree.ts";
import { styleOf } from "../dom/visible.ts";

const LABEL_LENGTH = 120;
const FACT_LENGTH = 1000;
const DESCENDANTS_HINTED = 8;
/** A longer label on a row is a title. */
const COMMAND_WORDS = 3;

export const BUTTONS =
  'button, input:is([type=submit], [type=button], [type=image]), [role=button], [role=menuitem], [onclick], a:is([class*=btn], [class*=button], [href="#"])';
const SCRIPTED = "[onclick], [onmousedown], [data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-delete]";
const TOGGLES = "input[type=checkbox], [role=checkbox], [role=switch]";
/** These choose, show or take text, whatever they are called. */
const PASSIVE =
  "select, textarea, summary, [role=tab], [role=radio], [role=combobox], [role=treeitem], [aria-pressed], input:not([type=submit], [type=button], [type=image], [type=checkbox])";
const CONTROLS = `${BUTTONS}, ${TOGGLES}, ${PASSIVE}, a[href], area[href], label, [role=link], [role=option]`;
const TITLES = `th *, [role=columnheader], [role=columnheader] *, :is(nav, [role=navigation]) a:not(${SCRIPTED}, [role], [class*=btn], [class*=button], [class*=dropdown])`;
const OPENERS = "nav *, [role=navigation] *, [role=tree] *, [aria-expanded], [aria-current]";
export const ROWS = "li, tr, [role=row], [role=listitem]";
const PROSE = /^(?:html|body|label|p|h[1-6]|t[dh]|li|d[dt]|pre|code|canvas)$/;
const HINTS = ["id", "class", "name", "data-testid", "data-action", "data-icon", "data-method", "data-turbo-method"];

function looksClickable(element: Element): boolean {
  return styleOf(element).cursor === "pointer";
}

function isShort(element: Element): boolean {
  return textOf(element, LABEL_LENGTH).length < LABEL_LENGTH / 2;
}

/** The control that a click on this element works. A script can make one of anything, so most things count. */
export function controlAt(hit: Element): Element | undefined {
  const found = closest(hit, (element) => matches(element, CONTROLS));
  if (found instanceof HTMLLabelElement) return found.control ?? (looksClickable(found) ? found : undefined);
  // A handler on a whole panel says nothing of what a click inside it does.
  if (found && (roleOf(found) !== "generic" || isShort(found))) return found;
  if (isEditable(hit)) return undefined;
  let outer = hit;
  for (let up = parentOf(hit); up && looksClickable(up) && isShort(up); up = parentOf(up)) outer = up;
  return isShort(outer) && (looksClickable(outer) || !PROSE.test(tagOf(outer))) ? outer : undefined;
}

export function formOf(element: Element): HTMLFormElement | undefined {
  const isField = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  const form = (isField && element.form) || closest(element, (up) => up instanceof HTMLFormElement);
  return form instanceof HTMLFormElement ? form : undefined;
}

export function isSubmitter(element: Element): boolean {
  const isField = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isField && element.form !== null && (element.type === "submit" || element.type === "image");
}

/** The path and query of an address, or only its fragment if it stays in this document. */
export function pathOf(address: string | null): string | undefined {
  if (!address || !URL.canParse(address, document.baseURI)) return undefined;
  const { href, pathname, search, hash } = new URL(address, document.baseURI);
  const stays = hash !== "" && href.split("#")[0] === location.href.split("#")[0];
  return clip(stays ? hash : pathname + search, FACT_LENGTH);
}

function isPlainLink(element: Element): boolean {
  const href = matches(element, "a, area") ? attr(element, "href")?.trim() : undefined;
  if (!href || /^javascript:/i.test(href) || matches(element, `${BUTTONS}, ${SCRIPTED}`)) return false;
  // A fragment that is neither a route nor a place in the page is only there to make the link clickable.
  const isStub = /^#[\w!-]*$/.test(href);
  return !isStub || document.querySelector(`[id="${href.slice(1)}"], [name="${href.slice(1)}"]`) !== null;
}

function hintsOf(control: Element): string {
  const parts = [control, ...Array.prototype.slice.call(control.getElementsByTagName("*"), 0, DESCENDANTS_HINTED)];
  const pictured = (part: Element) =>
    matches(part, "use, img, input") ? (attr(part, "href") ?? attr(part, "src")) : null;
  const hints = parts.flatMap((part) => [...HINTS.map((name) => attr(part, name)), pictured(part)?.split("/").at(-1)]);
  // Forms cannot send DELETE, so frameworks put the method in a hidden field.
  const deletes = isSubmitter(control) && matches(control, "form:has([name=_method][value=delete i]) *");
  if (deletes || matches(control, "[hx-delete]")) hints.push("delete");
  return clip(hints.filter(Boolean).join(" "), FACT_LENGTH);
}

export function describeButton(element: Element): Control {
  const labels = [...new Set([nameOf(element), textOf(element, LABEL_LENGTH)])].filter(Boolean);
  const form = isSubmitter(element) ? formOf(element) : undefined;
  return {
    kind: "button",
    labels: labels.map((label) => clip(label, FACT_LENGTH)),
    hints: hintsOf(element),
    path: pathOf(form ? (attr(element, "formaction") ?? attr(form, "action")) : attr(element, "href")),
    submits: form !== undefined,
  };
}

/** A column's head, an entry of the navigation and a row of a list are named for what they show, as a link is. */
function isTitled(element: Element, { labels: [label = ""] }: Control): boolean {
  if (label !== "" && matches(element, TITLES)) return true;
  const isLong = label.split(" ").length > COMMAND_WORDS;
  return isLong && !matches(element, BUTTONS) && closest(element, (up) => matches(up, ROWS)) !== undefined;
}

/** What the rules need to know of a control, or nothing if working it can set nothing off. */
export function describeControl(element: Element): Control | undefined {
  if (matches(element, PASSIVE) && !isSubmitter(element)) return undefined;
  if (matches(element, TOGGLES)) return formOf(element) ? undefined : { ...describeButton(element), kind: "toggle" };
  const button = describeButton(element);
  if (button.submits) return button;
  if (isPlainLink(element) || isTitled(element, button)) return { ...button, kind: "link" };
  return { ...button, opens: matches(element, OPENERS) };
}
