import type { Key, Point, Stroke } from "../../links/page/act.ts";
import { elementAt } from "../dom/hit.ts";
import { isEditable } from "../dom/state.ts";
import { closest, matches, walk } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import { focused } from "./focus.ts";
import { nextFrame } from "./rendering.ts";

// Input where the debugger cannot attach. The browser does nothing by itself about such events, so their usual
// consequences follow here.

export const SPREADS = { bubbles: true, cancelable: true, composed: true };
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
const BUTTON = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])";
const EDITS: Record<string, [inputType: string, command: string]> = {
  Backspace: ["deleteContentBackward", "delete"],
  Delete: ["deleteContentForward", "forwardDelete"],
  Enter: ["insertParagraph", "insertParagraph"],
};

function held(modifiers: string[]): EventModifierInit {
  const [ctrlKey, shiftKey, altKey, metaKey] = ["Control", "Shift", "Alt", "Meta"].map((key) =>
    modifiers.includes(key),
  );
  return { ctrlKey, shiftKey, altKey, metaKey };
}

function under({ x, y }: Point): Element {
  return elementAt(x, y) ?? document.documentElement;
}

/** Sends a pointer event and its mouse twin, and tells whether the page let the second stand. */
function point(target: Element, phase: string, { x, y }: Point, more: MouseEventInit = {}): boolean {
  const init = { ...SPREADS, view: window, clientX: x, clientY: y, ...more };
  target.dispatchEvent(
    new PointerEvent(`pointer${phase}`, { ...init, pointerId: 1, pointerType: "mouse", isPrimary: true }),
  );
  return target.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
}

function imitatePointer({ clicks, button, modifiers }: Stroke & { kind: "pointer" }, at: Point): void {
  const target = under(at);
  const init = { ...SPREADS, ...held(modifiers), clientX: at.x, clientY: at.y, button: button === "right" ? 2 : 0 };
  point(target, "over", at);
  point(target, "enter", at, { bubbles: false });
  point(target, "move", at);
  for (let detail = 1; detail <= clicks; detail++) {
    const focusable = closest(target, (element) => matches(element, FOCUSABLE));
    const proceeds = point(target, "down", at, { ...init, detail, buttons: init.button || 1 });
    if (proceeds && focusable instanceof HTMLElement) focusable.focus({ preventScroll: true });
    point(target, "up", at, { ...init, detail });
    target.dispatchEvent(new MouseEvent(button === "right" ? "contextmenu" : "click", { ...init, detail }));
    if (detail === 2) target.dispatchEvent(new MouseEvent("dblclick", { ...init, detail }));
  }
}

function edit(inputType: string, command: string, data?: string): void {
  const target = focused();
  if (!isEditable(target) || !target.dispatchEvent(new InputEvent("beforeinput", { ...SPREADS, inputType, data })))
    return;
  document.execCommand(command, false, data);
}

function moveFocus(from: Element, step: number): void {
  const stops: Element[] = [];
  walk(document.documentElement, (node) => {
    if (node instanceof HTMLElement && node.tabIndex >= 0 && !matches(node, ":disabled") && isShown(node))
      stops.push(node);
  });
  const next = stops.at((stops.indexOf(from) + step) % stops.length);
  if (next instanceof HTMLElement) next.focus();
}

function followKey(target: Element, { key, text, modifiers }: Key): void {
  const activates = key === "Enter" ? `${BUTTON}, a[href]` : `${BUTTON}, input:is([type=checkbox], [type=radio])`;
  if (key === "Tab") {
    moveFocus(target, modifiers.includes("Shift") ? -1 : 1);
  } else if ((key === "Enter" || key === " ") && target instanceof HTMLElement && matches(target, activates)) {
    target.click();
  } else if (key === "Enter" && target instanceof HTMLInputElement) {
    target.dispatchEvent(new Event("change", { bubbles: true }));
    const controls = [...(target.form?.elements ?? [])];
    const submit = controls.find((control) => Reflect.get(control, "type") === "submit");
    if (submit instanceof HTMLElement) submit.click();
    else if (target.form) HTMLFormElement.prototype.requestSubmit.call(target.form);
  } else if (EDITS[key]) {
    edit(...EDITS[key]);
  } else if (text) {
    edit("insertText", "insertText", text);
  } else if (key === "a" && modifiers.some((modifier) => /Control|Meta/.test(modifier))) {
    document.execCommand("selectAll");
  }
}

function imitateKey(key: Key): void {
  const target = focused();
  const init = { ...SPREADS, ...held(key.modifiers), key: key.key, code: key.code, keyCode: key.keyCode };
  const charCode = key.text?.charCodeAt(0);
  const proceeds =
    target.dispatchEvent(new KeyboardEvent("keydown", init)) &&
    (!charCode || target.dispatchEvent(new KeyboardEvent("keypress", { ...init, keyCode: charCode, charCode })));
  if (proceeds) followKey(target, key);
  focused().dispatchEvent(new KeyboardEvent("keyup", init));
}

export function imitate(stroke: Stroke, at: Point | undefined): void {
  if (stroke.kind === "key") imitateKey(stroke.key);
  else if (stroke.kind === "text") edit("insertText", "insertText", stroke.text);
  else if (at) imitatePointer(stroke, at);
}

/** Sends drag-and-drop events of these types, and tells whether the page accepted the last. */
export function sendDrag(target: Element, types: string[], { x, y }: Point, dataTransfer: DataTransfer): boolean {
  const init = { ...SPREADS, clientX: x, clientY: y, dataTransfer };
  return types.map((type) => !target.dispatchEvent(new DragEvent(type, init))).at(-1) ?? false;
}

export async function imitateDrag(from: Point, to: Point): Promise<void> {
  const source = under(from);
  const dragged = closest(source, (element) => element instanceof HTMLElement && element.draggable);
  const data = new DataTransfer();
  if (point(source, "down", from, { buttons: 1 }) && dragged && !sendDrag(dragged, ["dragstart"], from, data)) {
    if (sendDrag(under(to), ["dragenter", "dragover"], to, data)) sendDrag(under(to), ["drop"], to, data);
    sendDrag(dragged, ["dragend"], to, data);
    return;
  }
  for (const at of [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, to]) {
    point(under(at), "move", at, { buttons: 1 });
    await nextFrame();
  }
  point(under(to), "up", to);
}
