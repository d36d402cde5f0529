import { statSync } from "node:fs";
import * as z from "zod";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { statePath } from "../store/home.ts";
import { deleteSecret, readSecret, writeSecret } from "./keychain.ts";

const ACCOUNT = "api-key";

const storedKey = z.object({ version: z.literal(1), key: z.string(), endpoint: z.string() });
type StoredKey = z.infer<typeof storedKey>;

/** A keychain takes milliseconds to answer, so its answer is kept until some process rewrites this file. */
function stampPath(): string {
  return statePath("key-changed.json");
}

let kept: { stamp: number | undefined; entry: StoredKey | undefined } | undefined;

function parseEntry(text: string): StoredKey {
  try {
    return storedKey.parse(JSON.parse(text));
  } catch {
    throw new JevtabError("wrong_key", "Jevtab's entry in the keychain is damaged, or is from a newer version.");
  }
}

export async function readStoredKey(): Promise<StoredKey | undefined> {
  const stamp = statSync(stampPath(), { throwIfNoEntry: false })?.mtimeMs;
  if (!kept?.entry || kept.stamp !== stamp) {
    const text = await readSecret(ACCOUNT);
    kept = { stamp, entry: text === undefined ? undefined : parseEntry(text) };
  }
  return kept.entry;
}

/** Makes the next look-up ask the keychain. */
export function forgetStoredKey(): void {
  kept = undefined;
}

async function announceChange(): Promise<void> {
  forgetStoredKey();
  const { writeRecord } = await import("../store/records.ts");
  await writeRecord(stampPath(), { version: 1 });
}

export async function writeStoredKey(key: string, endpoint: string): Promise<void> {
  await writeSecret(ACCOUNT, JSON.stringify({ version: 1, key, endpoint } satisfies StoredKey));
  await announceChange();
}

/** Whether there was a key to remove. */
export async function removeKey(): Promise<boolean> {
  const removed = await deleteSecret(ACCOUNT);
  await announceChange();
  return removed;
}
