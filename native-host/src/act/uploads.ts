import { readFile, realpath, stat } from "node:fs/promises";
import { basename, isAbsolute } from "node:path";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";
import type { Upload } from "../../../packages/core/src/protocol/links/worker/act.ts";

/** Limit: the largest upload, all its files together, in bytes. */
const MAX_UPLOAD = 10 * 1024 * 1024;

/** Reads the files of an upload. Each `path` has its links resolved, since that is what the user approves. */
export async function readUploads(paths: string[]): Promise<Upload[]> {
  const { default: mime } = await import("mime");
  const uploads: Upload[] = [];
  let total = 0;
  for (const given of paths) {
    const unreadable = (cause: unknown): never => {
      throw new JevtabError("file_unreadable", `${given} cannot be uploaded. ${messageOf(cause)}`);
    };
    if (!isAbsolute(given)) unreadable("The path is not absolute.");
    const path = await realpath(given).catch(unreadable);
    const file = await stat(path).catch(unreadable);
    if (!file.isFile()) unreadable("It is not a file.");
    total += file.size;
    if (total > MAX_UPLOAD) {
      throw new JevtabError("too_large", `An upload holds at most ${MAX_UPLOAD / 1024 / 1024} MiB.`, {
        fix: "Upload fewer files at a time, or leave this one to the user.",
      });
    }
    const base64 = await readFile(path, "base64").catch(unreadable);
    uploads.push({ path, name: basename(given), type: mime.getType(given) ?? "", modified: file.mtimeMs, base64 });
  }
  return uploads;
}
