import { access, constants, lstat, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";

function alreadyExists(path: string): JevtabError {
  return new JevtabError("already_exists", `${path} already exists.`);
}

function unwritable(path: string, cause: unknown): JevtabError {
  return new JevtabError("file_unreadable", `${path} cannot be written. ${messageOf(cause)}`);
}

/** Refuses an `--out` that could not be written, before any work is spent on it. It gives the absolute path. */
export async function checkOut(given: string, force: boolean | undefined): Promise<string> {
  const path = resolve(given);
  const entry = await lstat(path).catch(() => undefined);
  if (entry?.isDirectory()) throw unwritable(path, "It is a folder.");
  if (entry && !force) throw alreadyExists(path);
  try {
    if (!(await stat(dirname(path))).isDirectory()) throw new Error(`${dirname(path)} is not a folder.`);
    await access(entry ? path : dirname(path), constants.W_OK);
  } catch (thrown) {
    throw unwritable(path, thrown);
  }
  return path;
}

/** Writes an `--out` file. One that has appeared since `checkOut` is not replaced either, unless forced. */
export async function writeOut(path: string, data: string | Uint8Array, force: boolean | undefined): Promise<void> {
  try {
    await writeFile(path, data, { flag: force ? "w" : "wx" });
  } catch (thrown) {
    throw (thrown as NodeJS.ErrnoException).code === "EEXIST" ? alreadyExists(path) : unwritable(path, thrown);
  }
}
