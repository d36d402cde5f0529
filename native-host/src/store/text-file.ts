import { createReadStream } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { ErrorCode } from "../../../packages/core/src/protocol/error-codes.ts";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";

/** Limit: the largest observation, history or workflow file, in bytes. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Text as people save it: UTF-8, or UTF-8 or UTF-16 with a BOM. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

function nameOf(path: string): string {
  return path === "-" ? "Standard input" : path;
}

/** Reads a file that the user named, where `-` is stdin. */
export async function readText(path: string, maxBytes = MAX_FILE_BYTES): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (thrown) {
    throw new JevtabError("file_unreadable", `${nameOf(path)} cannot be read. ${messageOf(thrown)}`);
  }
  if (size > maxBytes) throw new JevtabError("too_large", `${nameOf(path)} is over the limit of ${maxBytes} bytes.`);
  return decodeText(Buffer.concat(chunks));
}

export async function readJson(path: string, code: ErrorCode = "bad_input"): Promise<unknown> {
  const text = await readText(path);
  if (text.trim() === "") throw new JevtabError(code, `${nameOf(path)} is empty.`);
  try {
    return JSON.parse(text);
  } catch (thrown) {
    // The parser quotes the text around the fault, which may be a key if the wrong file was named.
    const cause = messageOf(thrown).replace(/, (\.\.\.)?".* is not valid JSON$|^".*" is not valid JSON$/s, "");
    throw new JevtabError(code, `${nameOf(path)} is not JSON, or is cut short. ${cause}`.trim());
  }
}
