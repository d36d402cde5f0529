import type { KeysAim } from "../../links/page/act.ts";
import type { Facts, Gesture } from "../../links/page/risk.ts";
import { elementOf } from "../dom/refs.ts";
import { addSecret } from "../dom/secrets.ts";
import { isReadonly } from "../dom/state.ts";
import { walk } from "../dom/tree.ts";
import { factsOf } from "../risk/facts.ts";
import { noteChange } from "./changes.ts";
import { announce, assertFits, contentOf, holdsText, isTextControl, shownContentOf, takesOf } from "./fields.ts";
import { focused, takeFocus } from "./focus.ts";
import { type Aim, arm, KEY_EVENTS } from "./guard.ts";
import { assertEnabled, describe, presentForm, reach, replaced, unusable } from "./reach.ts";
import { nextFrame } from "./rendering.ts";

/** The field that a target stands for: itself, or the only one in it. */
function fieldIn(target: Element): Element {
  if (takesOf(target) !== "keys") return target;
  const fields: Element[] = [];
  walk(target, (node) => !(node instanceof Element && takesOf(node) !== "keys" && fields.push(node)));
  return fields.length === 1 ? (fields[0] ?? target) : target;
}

function assertWritable(field: Element, { id, need, text }: KeysAim): void {
  if (isReadonly(field)) throw unusable(field, "is read-only");
  const takes = takesOf(field);
  if (takes === "keys" && need !== "paste") {
    throw unusable(field, "does not take text", "Give the ref of a text field; for a list, use select.");
  }
  // A page may share pasted text out among several fields, and an input's last newline is the Enter key.
  if (need === "paste") return;
  // With a ref, `type` appends. Only without one does it write over the selection.
  const overwritten = id === undefined ? selectedLength(field) : 0;
  const kept = need === "type" && takes !== "value" ? contentOf(field).length - overwritten : 0;
  assertFits(field, takes === "line" ? text.replace(/\r?\n$/, "") : text, kept);
}

function selectedLength(field: Element): number {
  return isTextControl(field) ? (field.selectionEnd ?? 0) - (field.selectionStart ?? 0) : 0;
}

async function placeCaret(field: Element, where: "all" | "end"): Promise<void> {
  if (isTextControl(field)) field.select();
  else document.execCommand("selectAll");
  // An email or number input has no selection range, but its caret moves.
  if (where === "end") getSelection()?.modify("move", "forward", "documentboundary");
  // A rich editor learns of the selection from an event.
  if (!isTextControl(field)) await nextFrame();
}

function writing(field: Element, { id, need, text, secret = false }: KeysAim): Pick<Aim, "readBack" | "script"> {
  const before = contentOf(field);
  const replacing = selectedLength(field) > 0 || getSelection()?.type === "Range";
  return {
    script() {
      if (isTextControl(field)) field.value = text;
      announce(field);
    },
    readBack() {
      const now = presentForm(id, field);
      const [content, value] = [contentOf(now), shownContentOf(now, secret)];
      const emptied = need === "fill" && text === "";
      const ignored = need === "type" && content === before && !replacing;
      const arrived = emptied ? !holdsText(content, before) || !before.trim() : holdsText(content, text) && !ignored;
      if (arrived || need === "paste" || !now.isConnected) return { value };
      return { value, fault: `The ${describe(now)} got the text, but holds ${JSON.stringify(value)}.` };
    },
  };
}

function gestureOf({ need, text }: KeysAim, field: Element): Gesture {
  if (need === "press") return { kind: "key", key: text };
  if (!text.includes("\n")) return { kind: "text", newline: "none" };
  return { kind: "text", newline: need !== "paste" && takesOf(field) === "line" ? "pressed" : "inserted" };
}

export async function aimKeys(
  aim: KeysAim,
  connection: AbortSignal,
): Promise<{ facts: Facts; takes: ReturnType<typeof takesOf>; already: boolean }> {
  const { id, need, text, secret } = aim;
  const writes = need !== "focus" && need !== "press";
  const target = id === undefined ? focused() : elementOf(id);
  const element = writes && id !== undefined ? fieldIn(target) : target;
  if (id !== undefined || writes) assertEnabled(element);
  if (writes) assertWritable(element, aim);
  if (id !== undefined) await reach(target);
  if (!element.isConnected) throw replaced();

  // Armed first, so that a list which opens on focus counts as the action's effect.
  const watched: Aim = { element, events: KEY_EVENTS };
  arm(watched, connection);
  const keepsCaret = id === undefined || (need === "paste" && focused() === element);
  const field = keepsCaret ? element : takeFocus(element);
  const takes = takesOf(field);
  if (writes && field !== element) assertWritable(field, aim);
  if (writes && /line/.test(takes) && !keepsCaret) await placeCaret(field, need === "fill" ? "all" : "end");
  if (secret) addSecret(text, field);
  watched.holds = () => focused() === field;
  if (writes && takes !== "keys") {
    // A field in a shadow root or an editor may change with no event that reaches the window.
    watched.onArrival = noteChange;
    Object.assign(watched, writing(field, { ...aim, text: takes === "line" ? text.replace(/\r?\n$/, "") : text }));
  }
  const already = need === "fill" && text === "" && contentOf(field) === "";
  return { facts: factsOf(field, gestureOf(aim, field)), takes, already };
}
