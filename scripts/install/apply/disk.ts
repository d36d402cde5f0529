import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { replaceFile } from "../../../native-host/src/store/replace-file.ts";
import { isRegistryKey, readKey, writeKey } from "./registry.ts";

/** A file, or the default value of a registry key. */
export interface Content {
  bytes: Buffer;
  /** A new file gets the usual mode if this is absent. */
  mode?: number;
}

function isAbsent(thrown: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(String((thrown as NodeJS.ErrnoException).code));
}

/** Follows symbolic links, even to a file that does not exist yet, so that a write never replaces a link. */
export function realPath(path: string): string {
  if (isRegistryKey(path)) return path;
  try {
    return realpathSync(path);
  } catch (thrown) {
    if (!isAbsent(thrown) || dirname(path) === path) throw thrown;
  }
  const parent = realPath(dirname(path));
  const own = join(parent, basename(path));
  const isLink = isFolder(parent) && lstatSync(own, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(parent, readlinkSync(own))) : own;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function readContent(path: string): Content | undefined {
  if (isRegistryKey(path)) {
    const value = readKey(path);
    return value === undefined ? undefined : { bytes: Buffer.from(value) };
  }
  try {
    return { bytes: readFileSync(path), mode: statSync(path).mode & 0o777 };
  } catch (thrown) {
    if (isAbsent(thrown)) return undefined;
    throw thrown;
  }
}

export function writeContent(path: string, content: Content | undefined): void {
  // Windows lets a library that some process has loaded be moved, but not replaced or deleted.
  if (process.platform === "win32" && path.endsWith(".node") && existsSync(path))
    renameSync(path, join(tmpdir(), `jevtab-${randomUUID()}.node`));
  if (isRegistryKey(path)) writeKey(path, content?.bytes.toString());
  else if (!content) rmSync(path, { force: true });
  else {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, content.bytes, { mode: content.mode });
  }
}

/** An atomic write would replace even a file that its owner has made read-only. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o200) === 0;
  } catch (thrown) {
    return !isAbsent(thrown);
  }
}

/** The folders above `path` that do not exist. */
export function missingFolders(path: string): string[] {
  const parent = dirname(path);
  return isRegistryKey(path) || parent === path || existsSync(parent) ? [] : [parent, ...missingFolders(parent)];
}

export function removeIfEmpty(folders: string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It is gone already, or someone else has a use for it.
    }
  }
}

/** The relative paths of the files in a folder, at any depth. */
export function filesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)).map((name) => join(entry.name, name)) : [entry.name],
  );
}
