import type { Key, Point, Stroke } from "../../links/page/act.ts";
import type { TabDebugger } from "../debugger/session.ts";
import { IS_MAC, keyOf, MODIFIER_BITS } from "./keyboard.ts";

/** A command of the debugger. */
export type Command = [method: string, params: object];

/** On macOS the menu, not the page, turns these shortcuts into edits. */
const MAC_COMMANDS: Record<string, string> = {
  "Meta+KeyA": "selectAll",
  "Meta+KeyC": "copy",
  "Meta+KeyX": "cut",
  "Meta+KeyZ": "undo",
  "Meta+Shift+KeyZ": "redo",
};

function maskOf(modifiers: string[]): number {
  return modifiers.reduce((mask, name) => mask | (MODIFIER_BITS[name] ?? 0), 0);
}

export function mouse(type: string, at: Point, more: object = {}): Command {
  return ["Input.dispatchMouseEvent", { type, ...at, ...more }];
}

function keyEvent(down: boolean, { key, code, keyCode, text, modifiers }: Key): Command {
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers: maskOf(modifiers) };
  if (!down) return ["Input.dispatchKeyEvent", { ...event, type: "keyUp" }];
  const command = IS_MAC ? MAC_COMMANDS[[...modifiers, code].join("+")] : undefined;
  return [
    "Input.dispatchKeyEvent",
    { ...event, type: text ? "keyDown" : "rawKeyDown", text, commands: command && [command] },
  ];
}

function keyCommands(key: Key): Command[] {
  const { modifiers } = key;
  const downs = modifiers.map((name, index) => keyEvent(true, keyOf(name, modifiers.slice(0, index + 1))));
  const ups = modifiers.map((name, index) => keyEvent(false, keyOf(name, modifiers.slice(0, index))));
  return [...downs, keyEvent(true, key), keyEvent(false, key), ...ups.reverse()];
}

export function commandsOf(stroke: Stroke, at: Point = { x: 0, y: 0 }): Command[] {
  if (stroke.kind === "key") return keyCommands(stroke.key);
  if (stroke.kind === "text") return [["Input.insertText", { text: stroke.text }]];
  const { button, clicks } = stroke;
  const modifiers = maskOf(stroke.modifiers);
  const presses = Array.from({ length: clicks }, (_, index) => [
    mouse("mousePressed", at, {
      button,
      modifiers,
      clickCount: index + 1,
      buttons: button === "left" ? 1 : 2,
      force: 0.5,
    }),
    mouse("mouseReleased", at, { button, modifiers, clickCount: index + 1 }),
  ]);
  return [mouse("mouseMoved", at, { modifiers }), ...presses.flat()];
}

/** Sends commands together, which is four times as fast as one by one, and resolves when the page has handled all. */
export function sendAll(session: TabDebugger, commands: Command[]): Promise<unknown> {
  return Promise.all(commands.map(([method, params]) => session.send(method, params)));
}
