import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { oneLine } from "../../../../packages/core/src/text/clip.ts";
import type { Facts } from "../../links/page/risk.ts";
import { labelOf } from "../dom/name.ts";
import { elementOf, idOf } from "../dom/refs.ts";
import { roleOf } from "../dom/role.ts";
import { tidy } from "../dom/secrets.ts";
import { allIn, attr, matches, referencedBy, walk } from "../dom/tree.ts";
import { isRendered, isShown } from "../dom/visible.ts";
import { factsOf } from "../risk/facts.ts";
import { nextChange, noteChange } from "./changes.ts";
import { announce } from "./fields.ts";
import { focused, takeFocus } from "./focus.ts";
import { arm, KEY_EVENTS } from "./guard.ts";
import { assertEnabled, describe, reach, unusable } from "./reach.ts";

/** Limit: how long `select` waits for an ARIA combobox to show its options, in milliseconds. */
const OPTIONS_MS = 3000;
const LISTED = 50;
const LABEL_LENGTH = 100;
const OPTION = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";

function optionLabel(option: Element): string {
  return option instanceof HTMLOptionElement ? oneLine(option.label) : labelOf(option);
}

/** The option with this label; else with this value; else with this label in another case. Never a partial match. */
function matchOption<Option extends Element>(options: Option[], wanted: string): Option | undefined {
  const label = oneLine(wanted);
  return (
    options.find((option) => optionLabel(option) === label) ??
    options.find((option) => (attr(option, "value") ?? attr(option, "data-value")) === wanted) ??
    options.find((option) => optionLabel(option).toLowerCase() === label.toLowerCase())
  );
}

function listOf(options: Element[]): { options: string[]; total: number } {
  const listed = options.slice(0, LISTED).map((option) => tidy(optionLabel(option), LABEL_LENGTH));
  return { options: listed, total: options.length };
}

function offeredBy(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter((option) => !option.hidden && option.style.display !== "none");
}

function shownOptionsIn(list: Element): Element[] {
  const options: Element[] = [];
  walk(list, (node) => {
    if (!(node instanceof Element) || !isRendered(node)) return false;
    if (matches(node, OPTION) && isShown(node)) options.push(node);
    return true;
  });
  return options;
}

/** The options of a control: in the list that it names, or in itself. */
function ownOptions(control: Element): { options: Element[]; named: boolean } {
  const lists = [...referencedBy(control, "aria-controls"), ...referencedBy(control, "aria-owns")];
  return { options: [...lists, control].flatMap(shownOptionsIn), named: lists.length > 0 };
}

/** A scripted select may show a plain box, and keep its role and state on a field that it hides inside. */
function comboboxOf(target: Element): Element {
  const [inner, other] = matches(target, "select, [role=combobox]") ? [] : allIn(target, "input[role=combobox]");
  return inner && !other ? inner : target;
}

/** The options that showed before a control was opened, which are another's. */
let strangers = new Set<Element>();
let opened: Element | undefined;

export function selectKind(id: number): "native" | "closed" | "open" {
  const control = comboboxOf(elementOf(id));
  assertEnabled(control);
  opened = control;
  if (control instanceof HTMLSelectElement) return "native";
  if (!/combobox|listbox|menu/.test(roleOf(control)) && !matches(control, "[aria-haspopup], [aria-expanded]")) {
    throw unusable(control, "has no options to choose from", "Click it, then click the option.");
  }
  const open = attr(control, "aria-expanded") === "true" || ownOptions(control).options.length > 0;
  strangers = new Set(open ? [] : shownOptionsIn(document.documentElement));
  return open ? "open" : "closed";
}

export async function findOption(
  id: number,
  wanted: string,
  signal: AbortSignal,
): Promise<{ id: number; chosen: boolean } | ReturnType<typeof listOf>> {
  // Opening a control may change its label, so its ref is asked only if the element has gone.
  const control = opened?.isConnected ? opened : comboboxOf(elementOf(id));
  for (const deadline = performance.now() + OPTIONS_MS; ; await nextChange(100, false, signal)) {
    const own =
      control instanceof HTMLSelectElement ? { options: offeredBy(control), named: true } : ownOptions(control);
    const options =
      own.named || own.options.length > 0
        ? own.options
        : shownOptionsIn(document.documentElement).filter((option) => !strangers.has(option));
    const match = matchOption(options, wanted);
    if (match) return { id: idOf(match), chosen: matches(match, "[aria-multiselectable=true] [aria-selected=true]") };
    const complete = options.length > 0 || control instanceof HTMLSelectElement;
    if (complete || performance.now() > deadline || signal.aborted) return listOf(options);
  }
}

export async function aimSelect(
  id: number,
  wanted: string[],
  connection: AbortSignal,
): Promise<{ facts: Facts; by: "already" | "script" | "ArrowDown" | "ArrowUp" }> {
  const select = elementOf(id);
  if (!(select instanceof HTMLSelectElement)) throw unusable(select, "is not a select");
  if (!select.multiple && wanted.length !== 1) throw unusable(select, "takes one option");
  const chosen = wanted.flatMap((label) => matchOption(offeredBy(select), label) ?? []);
  if (chosen.length < wanted.length) throw new JevtabError("page_changed", "The options have changed.");
  const disabled = chosen.find((option) => option.matches(":disabled"));
  if (disabled)
    throw new JevtabError("target_disabled", `The ${describe(disabled, optionLabel(disabled))} is disabled.`);
  await reach(select);
  takeFocus(select);

  const isChosen = (): boolean => [...select.options].every((option) => option.selected === chosen.includes(option));
  const index = chosen[0]?.index ?? 0;
  // An arrow key from the neighbouring option makes the browser itself send one change event. On macOS it opens the list.
  const byArrow = !select.multiple && select.length > 1 && !navigator.platform.startsWith("Mac");
  const arrow = index > 0 ? "ArrowDown" : "ArrowUp";
  const aim = {
    element: select,
    events: KEY_EVENTS,
    holds: () => focused() === select,
    onArrival(): void {
      select.selectedIndex = index > 0 ? index - 1 : 1;
      noteChange();
      // A page that keeps the key to itself would leave the neighbour selected.
      let moved = false;
      select.addEventListener("input", () => (moved = true), { once: true, capture: true });
      setTimeout(() => moved || aim.script());
    },
    script(): void {
      for (const option of select.options) option.selected = chosen.includes(option);
      announce(select);
    },
    readBack() {
      const value = tidy([...select.selectedOptions].map(optionLabel).join(", "), LABEL_LENGTH);
      const kept = isChosen() || !select.isConnected || chosen.some((option) => !option.isConnected);
      return { value, fault: kept ? undefined : `The ${describe(select)} went back to ${JSON.stringify(value)}.` };
    },
  };
  arm(aim, connection);
  const facts = factsOf(select, { kind: "select", option: chosen.map(optionLabel).join(", ") });
  if (isChosen()) return { facts, by: "already" };
  return { facts, by: byArrow ? arrow : "script" };
}
