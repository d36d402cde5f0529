import type { Facts, Gesture } from "../../links/page/risk.ts";
import { roleOf } from "../dom/role.ts";
import { isEditable } from "../dom/state.ts";
import { activeElement, attr, closest, contains, matches, parentOf, rootOf } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { BUTTONS, controlAt, formOf, isSubmitter, ROWS } from "./controls.ts";
import { findAll, isSmall } from "./parts.ts";
import { isSearchField } from "./surroundings.ts";

/** The controls that an input may work, and how. */
export interface Reach {
  effect: Facts["effect"];
  elements: Element[];
}

const NOTHING: Reach = { effect: "none", elements: [] };
const MOST_CONTROLS = 100;
const LEVELS_NEAR = 5;
const LEVELS_OF_ZONE = 3;

const MOVES = /(?:^|\+)(?:Tab|Escape|Arrow\w+|Home|End|Page(?:Up|Down)|Shift|Control|Alt|Meta)$/;
const BROWSES = /^(?:Shift\+)?[/?jk]$|^(?:Control|Meta)\+[acfk/]$/i;
const EDITS =
  /^(?:Shift\+)?(?:.|Space|Backspace|Delete)$|^(?:(?:Control|Meta|Shift)\+)+(?:[abiuvxyz]|Backspace|Delete)$/iu;
const FIELDS = "input:not([type=submit], [type=button], [type=image], [type=reset], [type=file]), select";

function activating(control: Element | undefined): Reach {
  return control ? { effect: "activate", elements: [control] } : NOTHING;
}

/** A suggestion under a search box only searches, whatever it says. */
function clicking(hit: Element): Reach {
  const control = controlAt(hit);
  const focused = activeElement();
  const suggested = control && roleOf(control) === "option" && focused && isSearchField(focused);
  return suggested ? NOTHING : activating(control);
}

/** The buttons that a script would take Enter in a field to mean. Those of other rows, or other forms, are not. */
function buttonsNear(field: Element): Element[] {
  const belongs = (button: Element): boolean => {
    const owner = closest(button, (up) => matches(up, `${ROWS}, form, nav`));
    return isShown(button) && (!owner || contains(owner, field));
  };
  let found: Element[] = [];
  let up = parentOf(field);
  for (let level = 0; up && level < LEVELS_NEAR && isSmall(up); level += 1, up = parentOf(up)) {
    const hasOtherField = findAll(up, "input, textarea").some((other) => other !== field && isEditable(other));
    if (found.length > 0 && hasOtherField) break;
    found = findAll(up, BUTTONS).filter(belongs);
  }
  return found;
}

function submittersOf(form: HTMLFormElement): Element[] {
  const all = [...rootOf(form).querySelectorAll("button, input[type=submit], input[type=image]")];
  return all.filter((button) => isSubmitter(button) && formOf(button) === form);
}

function entering(field: Element): Reach {
  const form = formOf(field);
  if (!form) return isSearchField(field) ? NOTHING : { effect: "enter", elements: buttonsNear(field) };
  const submitters = submittersOf(form);
  // The browser presses the first submit button, even a hidden one. Without one, it submits the form itself.
  if (submitters[0] && matches(field, FIELDS)) return { effect: "enter", elements: [submitters[0]] };
  const buttons = findAll(form, BUTTONS).filter(isShown);
  return { effect: "enter", elements: [...new Set([...submitters, ...buttons, form])] };
}

function shortcut(key: string): Reach {
  const lower = key.toLowerCase();
  const declared = [...document.querySelectorAll("[accesskey], [aria-keyshortcuts]")].find(
    (control) =>
      attr(control, "aria-keyshortcuts")?.toLowerCase().split(" ").includes(lower) ||
      (lower.includes("alt+") && lower.endsWith(`+${attr(control, "accesskey")?.toLowerCase()}`)),
  );
  if (declared) return activating(declared);
  return { effect: "shortcut", elements: findAll(document.documentElement, BUTTONS).filter(isShown) };
}

function pressing(focused: Element, key: string): Reach {
  const isField = isEditable(focused) || matches(focused, FIELDS);
  const isEnter = /(?:^|\+)Enter$/.test(key);
  if (MOVES.test(key) || BROWSES.test(key) || (isEditable(focused) && EDITS.test(key))) return NOTHING;
  // A menu or list may keep the focus itself, and only point at its current item.
  const current = rootOf(focused).getElementById(attr(focused, "aria-activedescendant") ?? "");
  if (current && (isEnter || key === "Space")) {
    const chosen = clicking(current);
    return isField ? { effect: "enter", elements: [...chosen.elements, ...entering(focused).elements] } : chosen;
  }
  if (isEnter && isField) return entering(focused);
  const isOnPage = focused === document.body || focused === document.documentElement;
  if (/^(?:Shift\+)?Space$/.test(key)) return isOnPage ? NOTHING : clicking(focused);
  const control = isEnter && !isOnPage ? controlAt(focused) : undefined;
  if (control && (key === "Enter" || matches(control, "a[href]"))) return activating(control);
  return matches(focused, "select") && key.length === 1 ? NOTHING : shortcut(key);
}

/** Lines put into one text area among a form's fields are a paragraph. Anywhere else, a newline may be Enter. */
function typing(field: Element, newline: "none" | "inserted" | "pressed"): Reach {
  if (newline === "none") return NOTHING;
  const form = newline === "inserted" && !matches(field, "input") ? formOf(field) : undefined;
  return form && findAll(form, "input").some(isEditable) ? NOTHING : entering(field);
}

/** A dropdown acts by itself unless a form's button is there to do so. */
function selecting(select: Element): Reach {
  const form = formOf(select);
  const waits = form && submittersOf(form).length > 0 && !matches(select, "[onchange]");
  return waits || isSearchField(select) ? NOTHING : activating(select);
}

function dropping(hit: Element): Reach {
  const elements = [hit];
  for (let up = parentOf(hit); up && elements.length < LEVELS_OF_ZONE; up = parentOf(up)) elements.push(up);
  return { effect: "activate", elements: elements.filter((zone) => zone === hit || zone.childElementCount < 3) };
}

function reachBy(element: Element, gesture: Gesture): Reach {
  switch (gesture.kind) {
    case "click":
      return clicking(element);
    case "key":
      return pressing(element, gesture.key);
    case "text":
      return typing(element, gesture.newline);
    case "select":
      return selecting(element);
    case "drop":
      return dropping(element);
    case "upload":
      return NOTHING;
  }
}

export function reachOf(element: Element, gesture: Gesture): Reach {
  const { effect, elements } = reachBy(element, gesture);
  return { effect, elements: elements.slice(0, MOST_CONTROLS) };
}
