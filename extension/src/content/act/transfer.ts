import type { Upload } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { Facts } from "../../links/page/risk.ts";
import { elementOf } from "../dom/refs.ts";
import { matches, parentOf, walk } from "../dom/tree.ts";
import { factsOf } from "../risk/facts.ts";
import { announce } from "./fields.ts";
import { focused } from "./focus.ts";
import { arm, type Guard } from "./guard.ts";
import { SPREADS, sendDrag } from "./imitate.ts";
import { assertEnabled, reach, unusable } from "./reach.ts";

// Text and files reach a page in a DataTransfer of their own, so the user's clipboard is never touched.

/** How far above a styled button its hidden file input is looked for. */
const NEARBY_LEVELS = 2;

/** Spreadsheets and editors take cells from the HTML form of the clipboard. */
function tableOf(tsv: string): string {
  const table = document.createElement("table");
  for (const line of tsv.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const row = table.insertRow();
    for (const cell of line.split("\t")) row.insertCell().textContent = cell;
  }
  return table.outerHTML;
}

/** Offers text to the page's paste handlers, and tells whether one took it. */
export function offerPaste(text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (text.includes("\t") && !text.includes('"')) clipboardData.setData("text/html", tableOf(text));
  return !focused().dispatchEvent(new ClipboardEvent("paste", { ...SPREADS, clipboardData }));
}

function fileInputFor(target: Element): HTMLInputElement | undefined {
  let around: Element | null = (target instanceof HTMLLabelElement && target.control) || target;
  for (let level = 0; around && around !== document.body && level <= NEARBY_LEVELS; level++) {
    const inputs: HTMLInputElement[] = [];
    walk(
      around,
      (node) => void (node instanceof HTMLInputElement && matches(node, "[type=file]") && inputs.push(node)),
    );
    if (inputs.length > 0) return inputs.length === 1 ? inputs[0] : undefined;
    around = parentOf(around);
  }
  return undefined;
}

export async function aimUpload(id: number, paths: string[], connection: AbortSignal): Promise<{ facts: Facts }> {
  const target = elementOf(id);
  const input = fileInputFor(target);
  const element = input ?? target;
  assertEnabled(element);
  if (input && !input.multiple && paths.length > 1) throw unusable(target, "takes one file");
  arm({ element, point: await reach(target) }, connection);
  return { facts: factsOf(element, { kind: "upload", paths }) };
}

/** Puts files in the file input that was aimed at, or else drops them on the target. */
export function giveFiles(armed: Guard, files: Omit<Upload, "path">[]): void {
  const { element, point } = armed.aim;
  if (!element || !point || !armed.takeOver()) return;
  const transfer = new DataTransfer();
  for (const { name, type, modified, base64 } of files) {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
    transfer.items.add(new File([bytes], name, { type, lastModified: modified }));
  }
  if (element instanceof HTMLInputElement && element.type === "file") {
    element.files = transfer.files;
    announce(element);
  } else if (sendDrag(element, ["dragenter", "dragover"], point, transfer)) {
    sendDrag(element, ["drop"], point, transfer);
  } else {
    sendDrag(element, ["dragleave"], point, transfer);
    throw unusable(element, "has no file input, and takes no dropped files");
  }
}
