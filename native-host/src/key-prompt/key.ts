import type * as z from "zod";
import { hasCode } from "../../../packages/core/src/protocol/errors.ts";
import type { keyInfo } from "../../../packages/core/src/protocol/links/host/panel.ts";
import { describeKey, storeKey } from "../credentials/key.ts";
import { readStoredKey } from "../credentials/stored-key.ts";
import { askForKey } from "./ask.ts";
import { findPromptProgram } from "./programs.ts";

type KeyInfo = z.infer<typeof keyInfo>;

const SOURCES = { environment: "environment", keychain: "keychain", ".env": "file", "config file": "file" } as const;

/** Where the key is, and what the popup can do about it. Why a key fails is for the readiness check to say. */
export async function describeKeyForPopup(): Promise<KeyInfo> {
  const { stored, keychain } = await readStoredKey().then(
    (entry) => ({ stored: entry !== undefined, keychain: true }),
    // A damaged entry is still there to be replaced or removed.
    (thrown) => ({ stored: !hasCode(thrown, "no_keychain"), keychain: !hasCode(thrown, "no_keychain") }),
  );
  const source = await describeKey({ dotenv: false }).then(
    (key) => SOURCES[key.source],
    () => (stored ? SOURCES.keychain : undefined),
  );
  return { source, stored, keychain, prompt: findPromptProgram() !== undefined };
}

/** Whether the user entered a key. */
export async function setKeyFromPrompt(language: Parameters<typeof askForKey>[0]): Promise<boolean> {
  const key = await askForKey(language);
  if (key !== undefined) await storeKey(key);
  return key !== undefined;
}
