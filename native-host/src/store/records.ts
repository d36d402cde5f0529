import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type * as z from "zod";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { replaceFile } from "./replace-file.ts";
import { decodeText } from "./text-file.ts";

// The JSON files of the state folder, which several hosts share. Each schema holds its format's `version`.

/** A lock whose holder was killed is taken over after `stale` ms, the least that the library allows. */
const LOCKING = {
  realpath: false,
  stale: 2000,
  retries: { retries: 300, minTimeout: 5, maxTimeout: 40 },
  onCompromised: () => {},
};

function storageFailed(path: string, thrown: unknown): JevtabError {
  return thrown instanceof JevtabError ? thrown : new JevtabError("storage_failed", `${path}: ${messageOf(thrown)}`);
}

/** The record at `path`, or undefined if there is none. A damaged one is an error, and is left as it is. */
export async function readRecord<S extends z.ZodType>(path: string, schema: S): Promise<z.output<S> | undefined> {
  try {
    return parse(schema, JSON.parse(decodeText(await readFile(path))), "Its content");
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    if (!(thrown instanceof SyntaxError || thrown instanceof JevtabError)) throw storageFailed(path, thrown);
    throw new JevtabError("storage_failed", `${path} is damaged, or from a newer Jevtab. ${thrown.message}`, {
      fix: "Update Jevtab, or repair the file or move it aside.",
    });
  }
}

export async function writeRecord(path: string, record: { version: number }, { fsync = true } = {}): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600, flush: fsync });
  } catch (thrown) {
    throw storageFailed(path, thrown);
  }
}

/** Runs `work` while no other process, and no other call in this one, holds the lock of `path`. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const { lock } = (await import("proper-lockfile")).default;
  const release = await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    .then(() => lock(path, LOCKING))
    .catch((thrown) => Promise.reject(storageFailed(path, thrown)));
  try {
    return await work();
  } finally {
    // A lock that cannot be released goes stale by itself.
    await release().catch(() => {});
  }
}
