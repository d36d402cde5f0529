import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { readHidden } from "../cli/hidden-input.ts";
import { describeKey, type KeyDescription, removeKey, storeKey } from "./key.ts";
import { KEYCHAIN_NAME } from "./keychain.ts";

interface Done {
  status: "ok";
  note?: string;
}

/** The keychain is only one of the places, so a change to it may not change the key in effect. */
async function otherKeyNote(): Promise<string | undefined> {
  const source = (await describeKey({ dotenv: true }).catch(() => undefined))?.source ?? "keychain";
  return source === "keychain" ? undefined : `Another key is in effect here. Its source: ${source}.`;
}

export async function setKey(
  { endpoint: address, check }: { endpoint?: string; check?: boolean },
  words: string[],
): Promise<Done & { store: string; endpoint: string }> {
  if (words.length > 0)
    throw new JevtabError("bad_usage", "A key is not taken as an argument, which other programs can see.", {
      fix: "Run `jevtab key set` alone and paste the key, or pipe it in. Clear it from your shell's history.",
    });
  const key = await readHidden("Jev's API key");
  if (check) await (await import("../jev/ping.ts")).checkKey(key, address);
  const { endpoint } = await storeKey(key, address);
  return { status: "ok", store: KEYCHAIN_NAME, endpoint, note: await otherKeyNote() };
}

export async function keyStatus(): Promise<Done & Omit<KeyDescription, "fingerprint">> {
  const { fingerprint: _, ...description } = await describeKey({ dotenv: true });
  return { status: "ok", ...description };
}

export async function forgetKey(): Promise<Done & { removed: boolean }> {
  return { status: "ok", removed: await removeKey(), note: await otherKeyNote() };
}
