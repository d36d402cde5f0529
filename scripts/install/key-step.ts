import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { endpointOf } from "../../native-host/src/credentials/endpoint.ts";
import { describeKey, keyInEnvFile, newCredential, storeKey } from "../../native-host/src/credentials/key.ts";
import { KEYCHAIN_NAME } from "../../native-host/src/credentials/keychain.ts";
import { checkKey } from "../../native-host/src/jev/ping.ts";
import { decodeText, readText } from "../../native-host/src/store/text-file.ts";
import { type Failure, hasCode, toJevtabError } from "../../packages/core/src/protocol/errors.ts";
import type { Dialog } from "./dialog/dialog.ts";

export interface KeyFlags {
  /** False for `--no-key`. */
  key?: boolean;
  keyStdin?: boolean;
  envFile?: string;
  endpoint?: string;
}

export interface KeyOutcome {
  status: "stored" | "unchecked" | "kept" | "absent" | "failed";
  error?: Failure["error"];
}

interface Offer {
  key: string;
  endpoint?: string;
}

const PIPE_GRACE_MS = 2000;
/** Limit: the most that setup reads from stdin for a key, in bytes. */
const MAX_KEY_INPUT_BYTES = 64 * 1024;

/** A program that starts setup may leave stdin open and silent. Without `--key-stdin`, that holds nothing up. */
async function pipedText(): Promise<string> {
  const chunks: Buffer[] = [];
  process.stdin.on("data", (chunk: Buffer) => {
    if (Buffer.concat(chunks).length < MAX_KEY_INPUT_BYTES) chunks.push(chunk);
  });
  await once(process.stdin, "end", { signal: AbortSignal.timeout(PIPE_GRACE_MS) }).catch(() => {});
  // On a busy machine the timer may have come before input that was waiting.
  await setImmediate();
  process.stdin.destroy();
  const text = decodeText(Buffer.concat(chunks)).trim();
  // The output of `yes`, or the rest of a script that a shell is reading, is no key and goes nowhere.
  return /^\S{8,}$/.test(text) ? text : "";
}

/** The key that flags or a pipe give. It is read before anything is changed, so that bad input changes nothing. */
export async function offeredKey(flags: KeyFlags): Promise<Offer | undefined> {
  if (flags.endpoint) endpointOf(flags.endpoint);
  const offer = await readOffer(flags);
  if (offer) await newCredential(offer.key, offer.endpoint);
  return offer;
}

async function readOffer({ key: wanted, keyStdin, envFile, endpoint }: KeyFlags): Promise<Offer | undefined> {
  if (wanted === false) return undefined;
  if (envFile) return { ...(await keyInEnvFile(envFile)), ...(endpoint && { endpoint }) };
  if (keyStdin) return { key: (await readText("-", MAX_KEY_INPUT_BYTES)).trim(), endpoint };
  const key = process.stdin.isTTY ? "" : await pipedText();
  return key ? { key, endpoint } : undefined;
}

/** A key that Jev refuses never replaces a stored one. One that cannot be checked, as when offline, is stored. */
async function checkAndStore({ key, endpoint }: Offer, dialog: Dialog): Promise<KeyOutcome> {
  const fault = await checkKey(key, endpoint).catch(toJevtabError);
  if (fault && fault.type !== "model") throw fault;
  await storeKey(key, endpoint);
  if (fault) dialog.say("warn", dialog.words.keyUnchecked(KEYCHAIN_NAME, `${fault.message} ${fault.fix}`));
  else dialog.say("success", dialog.words.keyStored(KEYCHAIN_NAME));
  return fault ? { status: "unchecked", error: fault.toJSON().error } : { status: "stored" };
}

/** Stores the key that was offered. With none, and none in the keychain or config file, it asks for one. */
export async function settleKey(offer: Offer | undefined, flags: KeyFlags, dialog: Dialog): Promise<KeyOutcome> {
  const { words } = dialog;
  const inEffect = offer ? undefined : await describeKey({ dotenv: false }).catch(() => undefined);
  // A browser that is started from the desktop does not have the shell's variables.
  const inShellOnly = inEffect?.source === "environment";
  if (inEffect && !inShellOnly) {
    dialog.say("info", words.keyKept);
    return { status: "kept" };
  }
  for (;;) {
    const key = offer?.key ?? (flags.key === false ? "" : await dialog.secret(words.askKey));
    if (!offer && !key) {
      dialog.say("info", inShellOnly ? words.keyInShell : words.keyAbsent);
      return { status: "absent" };
    }
    try {
      return await checkAndStore(offer ?? { key, endpoint: flags.endpoint }, dialog);
    } catch (thrown) {
      const error = toJevtabError(thrown);
      const asksAgain = !offer && hasCode(error, "wrong_key", "bad_input");
      dialog.say("warn", asksAgain ? words.keyRefused : words.keyFailed(`${error.message} ${error.fix}`));
      if (!asksAgain) return { status: "failed", error: error.toJSON().error };
    }
  }
}
