import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "../../../native-host/src/store/text-file.ts";
import { Untouched } from "./untouched.ts";

function encodeLike(original: Buffer, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Edits a file's bytes as text, and keeps its encoding and BOM. Undefined stands for no file. */
export function editBytes(
  bytes: Buffer | undefined,
  edit: (text: string | undefined) => string | undefined,
): Buffer | undefined {
  const text = bytes && decodeText(bytes);
  const edited = edit(text);
  if (edited === text) return bytes;
  if (bytes && !encodeLike(bytes, text ?? "").equals(bytes)) throw new Untouched("encoding");
  return edited === undefined ? undefined : encodeLike(bytes ?? Buffer.alloc(0), edited);
}
