import { hasCode, JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { endpointOf } from "./endpoint.ts";
import { readStoredKey, writeStoredKey } from "./stored-key.ts";
import { configFile, type Variables, variablesIn, variablesInFile } from "./variables.ts";

export { removeKey } from "./stored-key.ts";

export interface Credential {
  key: string;
  source: "environment" | ".env" | "keychain" | "config file";
  /** The only address that the key may go to. */
  endpoint: string;
  model: string;
}

export interface KeyDescription extends Omit<Credential, "key"> {
  length: number;
  /** Changes with the key or its endpoint. It is for comparing, and is never shown. */
  fingerprint: string;
}

export interface KeyPlaces {
  /** Whether `./.env` counts. The host's folder is the browser's choice, so there it does not. */
  dotenv: boolean;
}

/** Limit: a key, in characters. */
const MAX_KEY_LENGTH = 1000;

/** The model to ask for: the one chosen, or else the environment's. */
export function modelName(chosen?: string): string {
  return chosen || variablesIn(process.env).model || "jev-latest";
}

function fitsHeader(key: string): boolean {
  return key.length <= MAX_KEY_LENGTH && /^[!-~]+$/.test(key);
}

/** Looks in the environment, `./.env`, the keychain and the config file, and takes the first key. */
export async function findKey({ dotenv }: KeyPlaces): Promise<Credential> {
  const own = variablesIn(process.env);
  // With a key in the environment the file can add only a model, which is not worth failing for.
  const unreadable = (thrown: unknown): Promise<Variables> => (own.key ? Promise.resolve({}) : Promise.reject(thrown));
  const local = dotenv ? await variablesInFile(".env").catch(unreadable) : {};
  // A file's endpoint serves only that file's key, so that a cloned repository cannot redirect anyone's.
  const from = (source: Credential["source"], key: string, beside: Variables): Credential => {
    if (!fitsHeader(key))
      throw new JevtabError("wrong_key", `The key (${source}) is too long, or has a space or a non-ASCII character.`);
    const model = modelName(own.model ?? local.model ?? beside.model);
    return { key, source, endpoint: endpointOf(own.address ?? beside.address), model };
  };
  if (own.key) return from("environment", own.key, own);
  if (local.key) return from(".env", local.key, local);

  let keychain = "the keychain";
  const stored = await readStoredKey().catch((thrown) => {
    if (!hasCode(thrown, "no_keychain")) throw thrown;
    keychain = "the keychain (which cannot be used here)";
  });
  if (stored) {
    const credential = from("keychain", stored.key, { address: stored.endpoint });
    if (credential.endpoint === stored.endpoint) return credential;
    const places = `is for ${stored.endpoint}, but TYPESAFE_BASE_URL names ${credential.endpoint}`;
    throw new JevtabError("endpoint_mismatch", `The key in the keychain ${places}. Nothing was sent.`);
  }

  const config = await variablesInFile(configFile());
  if (config.key) return from("config file", config.key, config);
  const places = ["TYPESAFE_API_KEY", ...(dotenv ? ["./.env"] : []), keychain].join(", ");
  throw new JevtabError("no_key", `There is no key for Jev in ${places} or ${configFile()}.`);
}

/** Says which key is in effect, without the key. */
export async function describeKey(places: KeyPlaces): Promise<KeyDescription> {
  const { key, ...rest } = await findKey(places);
  const { createHash } = await import("node:crypto");
  const fingerprint = createHash("sha256").update(`${rest.endpoint} ${key}`).digest("hex").slice(0, 12);
  return { ...rest, length: key.length, fingerprint };
}

/** A key that the user has just given, with its endpoint: the one named, or else the one in effect. */
export async function newCredential(given: string, address?: string): Promise<Credential> {
  const key = given.trim();
  if (!fitsHeader(key))
    throw new JevtabError("bad_input", `A key is 1 to ${MAX_KEY_LENGTH} ASCII characters, with no space in it.`, {
      fix: "Give the key alone. Nothing was changed.",
    });
  const earlier = await readStoredKey().catch(() => undefined);
  const endpoint = endpointOf(address ?? variablesIn(process.env).address ?? earlier?.endpoint);
  return { key, source: "keychain", endpoint, model: modelName() };
}

export async function storeKey(given: string, address?: string): Promise<{ endpoint: string }> {
  const { key, endpoint } = await newCredential(given, address);
  await writeStoredKey(key, endpoint);
  return { endpoint };
}

export async function keyInEnvFile(path: string): Promise<{ key: string; endpoint?: string }> {
  const { key, address } = await variablesInFile(path);
  if (!key)
    throw new JevtabError("no_key", `${path} is not a file that sets TYPESAFE_API_KEY.`, { fix: "Check the path." });
  return { key, endpoint: address };
}
