import { createHash } from "node:crypto";
import { join } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { addBlock, removeBlock } from "../edit/block.ts";
import { addEntry, type EntryUndo, removeEntry } from "../edit/entry.ts";
import { Untouched } from "../edit/untouched.ts";
import type { FileItem, Item } from "../plan/items.ts";
import { filesIn } from "./disk.ts";
import type { Draft } from "./draft.ts";
import { programFiles } from "./package-files.ts";
import type { Trace } from "./record.ts";

type FileTrace = Extract<Trace, { kind: "file" }>;

function hashOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function assertUnedited(current: Buffer | undefined, { hash }: FileTrace): void {
  if (current && hash && hashOf(current) !== hash) throw new Untouched("edited");
}

/** `JEVTAB_HOME` may be a folder that has an `app` of its own, which a mirror would empty. */
function assertOurs(draft: Draft, folder: string): void {
  if (filesIn(folder).length === 0 || draft.read(join(folder, "package.json"))?.includes('"name": "jevtab"')) return;
  throw new JevtabError("setup_failed", `${folder} holds files that are not Jevtab's.`, {
    fix: "Move them, or name another state folder in JEVTAB_HOME.",
  });
}

function mirror(draft: Draft, folder: string, files: Map<string, Buffer>): void {
  for (const name of new Set([...files.keys(), ...filesIn(folder)])) draft.write(join(folder, name), files.get(name));
}

function putFile(draft: Draft, { owner, path, text, executable, editable }: FileItem, earlier?: FileTrace): Trace {
  const [bytes, current] = [Buffer.from(text), draft.read(path)];
  const differs = current !== undefined && !current.equals(bytes);
  if (earlier && differs) assertUnedited(current, earlier);
  draft.write(path, bytes, executable ? 0o755 : undefined);
  const previous = earlier || !differs ? earlier?.previous : current.toString("base64");
  return { kind: "file", owner, path, previous, hash: editable ? hashOf(bytes) : undefined };
}

/** Drafts one item, and says how to undo it. `earlier` is what the last setup recorded for the same place. */
export function putItem(draft: Draft, item: Item, earlier?: Trace): Trace {
  const { owner, path } = item;
  switch (item.kind) {
    case "copy":
      if (!earlier) assertOurs(draft, path);
      mirror(draft, path, programFiles());
      return { kind: "copy", owner, path };
    case "file":
      return putFile(draft, item, earlier?.kind === "file" ? earlier : undefined);
    case "block": {
      const { text: body } = item;
      if (body) draft.edit(path, (text) => addBlock(text, body));
      return { kind: "block", owner, path };
    }
    case "entry": {
      let undo: EntryUndo | undefined;
      draft.edit(path, (text) => {
        const edited = addEntry(text, item, earlier?.kind === "entry" ? earlier : undefined);
        undo = edited.undo;
        return edited.text;
      });
      return { command: item.server.command, ...undo, kind: "entry", owner, path, at: item.at };
    }
  }
}

export function undoTrace(draft: Draft, trace: Trace): void {
  const { path } = trace;
  if (trace.kind === "copy") mirror(draft, path, new Map());
  else if (trace.kind === "block") draft.edit(path, removeBlock);
  else if (trace.kind === "entry") draft.edit(path, (text) => removeEntry(text, trace, trace));
  else {
    const [current, previous] = [draft.read(path), trace.previous];
    assertUnedited(current, trace);
    if (current) draft.write(path, previous === undefined ? undefined : Buffer.from(previous, "base64"));
  }
}
