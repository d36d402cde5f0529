import { isDeepStrictEqual } from "node:util";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";
import { editBytes } from "../edit/encoding.ts";
import { Untouched } from "../edit/untouched.ts";
import {
  type Content,
  isReadOnly,
  missingFolders,
  readContent,
  realPath,
  removeIfEmpty,
  writeContent,
} from "./disk.ts";

interface Change {
  path: string;
  before: Content | undefined;
  after: Content | undefined;
}

function isRealChange({ before, after }: Change): boolean {
  if (!before || !after) return before !== after;
  // Windows keeps no modes.
  return !before.bytes.equals(after.bytes) || (before.mode !== after.mode && process.platform !== "win32");
}

/** A running agent may have written its config since it was read, and that must not be lost. */
function assertNotOvertaken({ path, before, after }: Change): void {
  const now = readContent(path)?.bytes;
  if ([before, after].some((expected) => isDeepStrictEqual(expected?.bytes, now))) return;
  throw new Error(`Another program has just written ${path}.`);
}

/** Changes to files and registry keys, held in memory until all of them are known. A dry run never commits. */
export class Draft {
  readonly #changes = new Map<string, Change>();
  #writes = 0;

  /** Counts the writes that changed something. */
  get writes(): number {
    return this.#writes;
  }

  /** The folders that `commit` would make. */
  get newFolders(): string[] {
    const written = [...this.#changes.values()].filter(({ after }) => after);
    return [...new Set(written.flatMap(({ path }) => missingFolders(path)))];
  }

  read(path: string): Buffer | undefined {
    return this.#changeAt(path).after?.bytes;
  }

  /** Without bytes, it removes the file. Without a mode, a file keeps the one that it has. */
  write(path: string, bytes: Buffer | undefined, mode?: number): void {
    const change = this.#changeAt(path);
    const after = bytes && { bytes, mode: mode ?? change.after?.mode };
    if (isRealChange({ path, before: change.after, after })) this.#writes += 1;
    change.after = after;
  }

  /** Edits a text file of the user's. Undefined stands for no file. */
  edit(path: string, edit: (text: string | undefined) => string | undefined): void {
    const bytes = this.read(path);
    const edited = editBytes(bytes, edit);
    if (edited !== bytes && isReadOnly(path)) throw new Untouched("read_only");
    this.write(path, edited);
  }

  /** Makes every change, in the order of first mention, or none: if one fails or `verify` rejects, all are undone. */
  async commit(verify?: () => Promise<unknown>): Promise<void> {
    const folders = this.newFolders;
    const made: Change[] = [];
    try {
      for (const change of [...this.#changes.values()].filter(isRealChange)) {
        assertNotOvertaken(change);
        make(change);
        made.push(change);
      }
      await verify?.();
    } catch (thrown) {
      const stuck = made.reverse().filter((change) => !undo(change));
      removeIfEmpty(folders);
      const left = stuck.map(({ path }) => path).join(", ");
      const outcome = left ? `These could not be put back: ${left}.` : "Everything was put back as it was.";
      throw new JevtabError("setup_failed", `${messageOf(thrown).replace(/\.?$/, ".")} ${outcome}`);
    }
  }

  #changeAt(named: string): Change {
    const path = realPath(named);
    const known = this.#changes.get(path);
    if (known) return known;
    const content = readContent(path);
    const change = { path, before: content, after: content };
    this.#changes.set(path, change);
    return change;
  }
}

/** The system's error for a full disk names no file. */
function make({ path, after }: Change): void {
  try {
    writeContent(path, after);
  } catch (thrown) {
    throw new Error(`${path} cannot be changed. ${messageOf(thrown)}`);
  }
}

function undo({ path, before }: Change): boolean {
  try {
    writeContent(path, before);
    return true;
  } catch {
    return false;
  }
}
