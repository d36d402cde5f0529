import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Key } from "../../links/page/act.ts";

export const IS_MAC = navigator.platform.startsWith("Mac");

/** Each modifier's bit in the debugger's mask. */
export const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };

const KEY_CODES: Record<string, number> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Escape: 27, PageUp: 33, PageDown: 34 },
  ...{ End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46 },
  ...{ Meta: 91, ContextMenu: 93 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

const NAMES: Record<string, string> = {
  ...Object.fromEntries(Object.keys(KEY_CODES).map((name) => [name.toLowerCase(), name])),
  ...{ ctrl: "Control", cmd: "Meta", command: "Meta", option: "Alt", esc: "Escape", return: "Enter", del: "Delete" },
  ...{ up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", space: " ", "\n": "Enter" },
  ...Object.fromEntries(["mod", "controlormeta"].map((name) => [name, IS_MAC ? "Meta" : "Control"])),
};

/** A US keyboard's keys: what each types without and with Shift, its code, and its key code. */
const LAYOUT: [characters: string, code: string, keyCode: number][] = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter): [string, string, number] => [
    letter.toLowerCase() + letter,
    `Key${letter}`,
    letter.charCodeAt(0),
  ]),
  ...[...")!@#$%^&*("].map((sign, digit): [string, string, number] => [digit + sign, `Digit${digit}`, 48 + digit]),
  ["  ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];

/** The key of a name or a character. A character that no key has is typed all the same. */
export function keyOf(key: string, modifiers: string[] = []): Key {
  const commands = modifiers.some((modifier) => modifier !== "Shift");
  if (Object.hasOwn(KEY_CODES, key)) {
    const code = key in MODIFIER_BITS ? `${key}Left` : key;
    return {
      key,
      code,
      keyCode: KEY_CODES[key] ?? 0,
      modifiers,
      text: key === "Enter" && !commands ? "\r" : undefined,
    };
  }
  const [characters, code = "", keyCode = 0] = LAYOUT.find(([pair]) => pair.includes(key)) ?? [];
  const typed = (modifiers.includes("Shift") && characters?.[1]) || key;
  return { key: typed, code, keyCode, modifiers, text: commands ? undefined : typed };
}

function badKey(why: string): JevtabError {
  return new JevtabError("bad_input", why, { fix: "Name a key such as Enter, Tab, ArrowDown, a or Control+Shift+k." });
}

function nameOf(part: string): string {
  return Object.hasOwn(NAMES, part.toLowerCase()) ? String(NAMES[part.toLowerCase()]) : part;
}

export function parseModifiers(parts: string[]): string[] {
  const names = parts.map(nameOf);
  const unknown = names.find((name) => !Object.hasOwn(MODIFIER_BITS, name));
  if (unknown !== undefined) throw badKey(`"${unknown}" is not Control, Shift, Alt or Meta.`);
  return Object.keys(MODIFIER_BITS).filter((name) => names.includes(name));
}

/** Reads `Control+Shift+k`, and gives the key with its name in the one spelling that the approval rules know. */
export function parseShortcut(shortcut: string): { key: Key; name: string } {
  const parts = shortcut.split(/(?<=.)\+(?=.)/);
  let main = nameOf(parts.pop() ?? "");
  const modifiers = parseModifiers(parts);
  if (!Object.hasOwn(KEY_CODES, main) && [...main].length !== 1) throw badKey(`There is no key "${main}".`);
  // People write Control+A for the key that types a.
  if (main.length === 1 && modifiers.length > 0) main = main.toLowerCase();
  const name = [...modifiers, main === " " ? "Space" : main].join("+");
  if (/(Control|Meta)\+(Shift\+)?v$|Shift\+Insert$/.test(name)) {
    throw new JevtabError("bad_input", `${name} would give the page the user's clipboard.`, {
      fix: "Use the paste action.",
    });
  }
  return { key: keyOf(main, modifiers), name };
}
