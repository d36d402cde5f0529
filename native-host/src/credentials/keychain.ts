import type { AsyncEntry } from "@napi-rs/keyring";
import { JevtabError, messageOf } from "../../../packages/core/src/protocol/errors.ts";

type Keyring = typeof import("@napi-rs/keyring");

const SERVICE = "jevtab";
const NAMES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "macOS Keychain",
  win32: "Windows Credential Manager",
};

export const KEYCHAIN_NAME = NAMES[process.platform] ?? "Secret Service";

async function withKeyring<T>(work: (keyring: Keyring) => Promise<T>): Promise<T> {
  try {
    return await work(await import("@napi-rs/keyring"));
  } catch (thrown) {
    throw new JevtabError("no_keychain", `The keychain (${KEYCHAIN_NAME}) cannot be used. ${messageOf(thrown)}`);
  }
}

/** Left to itself, the library falls back on Linux to a store that is lost at the next reboot. */
function withEntry<T>(account: string, work: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  return withKeyring(({ AsyncEntry }) =>
    work(new AsyncEntry(SERVICE, account, { linux: { store: "secret-service" } })),
  );
}

export async function readSecret(account: string): Promise<string | undefined> {
  return (await withEntry(account, (entry) => entry.getPassword())) ?? undefined;
}

export function writeSecret(account: string, text: string): Promise<void> {
  return withEntry(account, (entry) => entry.setPassword(text));
}

/** Whether there was anything to delete. */
export function deleteSecret(account: string): Promise<boolean> {
  return withEntry(account, (entry) => entry.deleteCredential());
}

export async function listSecrets(prefix: string): Promise<{ account: string; text: string }[]> {
  const found = await withKeyring(({ findCredentialsAsync }) => findCredentialsAsync(SERVICE));
  return found
    .filter(({ account }) => account.startsWith(prefix))
    .map(({ account, password }) => ({ account, text: password }));
}
