import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { readText } from "../store/text-file.ts";

const MAX_INPUT_BYTES = 64 * 1024;

/** A value that must stay out of the arguments and off the screen: from a masked prompt, or else from stdin. */
export async function readHidden(message: string): Promise<string> {
  if (!process.stdin.isTTY) return (await readText("-", MAX_INPUT_BYTES)).replace(/[\r\n]+$/, "");
  const { isCancel, password } = await import("@clack/prompts");
  const value = await password({ message, output: process.stderr });
  if (isCancel(value)) throw new JevtabError("cancelled", "Nothing was stored.");
  return value;
}
