import { statSync } from "node:fs";
import * as z from "zod";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { clip } from "../../../packages/core/src/text/clip.ts";
import { siteToLoad } from "../../../packages/core/src/text/site.ts";
import { deleteSecret, readSecret, writeSecret } from "../credentials/keychain.ts";
import { statePath } from "../store/home.ts";
import { readRecord, withLock, writeRecord } from "../store/records.ts";
import { MAX_SECRET_LENGTH, MIN_SECRET_LENGTH, type Secret } from "./scrub.ts";

// The value and the origin that it is bound to are both in the keychain. The file lists names and origins, so that a
// user without secrets never has the keychain opened for them.

/** Limit: the most stored secrets. */
const MAX_SECRETS = 200;

const secretName = z
  .string()
  .regex(/^[\p{L}\p{N}_.-]{1,64}$/u, "use up to 64 letters, digits, dots, dashes or underscores");
const listed = z.object({ name: z.string(), origin: z.string() });
const index = z.object({ version: z.literal(1), secrets: z.array(listed) });
const keychainEntry = z.object({ version: z.literal(1), origin: z.string(), value: z.string().min(MIN_SECRET_LENGTH) });

export type ListedSecret = z.infer<typeof listed>;

/** Every value that this process has read. One stays after its removal, since a page may still show it. */
const seen = new Map<string, Secret>();

function indexPath(): string {
  return statePath("secrets.json");
}

function accountOf(name: string): string {
  return `secret:${name}`;
}

/** Changes whenever any process stores or removes a secret. */
export function secretsStamp(): string | undefined {
  const stats = statSync(indexPath(), { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeMs}`;
}

export function seenSecrets(): ReadonlyMap<string, Secret> {
  return seen;
}

export async function listSecrets(): Promise<ListedSecret[]> {
  return (await readRecord(indexPath(), index))?.secrets ?? [];
}

async function unknownSecret(name: string): Promise<JevtabError> {
  const others = (await listSecrets()).map((secret) => secret.name).filter((other) => other !== name);
  const stored = others.length > 0 ? ` Stored: ${others.join(", ")}.` : "";
  return new JevtabError("not_found", `There is no secret named "${clip(name, 64)}".${stored}`, {
    fix: "Ask the user to store it with `jevtab secret set NAME --origin URL`.",
  });
}

function parseEntry(name: string, text: string): Secret {
  try {
    const { origin, value } = keychainEntry.parse(JSON.parse(text));
    return { name, origin, value };
  } catch {
    // The parser's own message would quote the value.
    throw new JevtabError("storage_failed", `The secret "${name}" is damaged, or is from a newer Jevtab.`, {
      fix: "Store it again with `jevtab secret set NAME --origin URL --force`.",
    });
  }
}

export async function secretNamed(name: string): Promise<Secret> {
  const isListed = (await listSecrets()).some((secret) => secret.name === name);
  const text = isListed ? await readSecret(accountOf(name)).catch(withKeychainFix) : undefined;
  if (text === undefined) throw await unknownSecret(name);
  const secret = parseEntry(name, text);
  seen.set(secret.value, secret);
  return secret;
}

function withKeychainFix(thrown: JevtabError): never {
  const fix = "Unlock the keychain, or install one such as GNOME Keyring. Secrets are kept nowhere else.";
  throw new JevtabError(thrown.code, thrown.message, { fix });
}

/** Checks all that can be checked before the value is asked for, and gives the name with its origin. */
export async function planSecret(name: string, url: string, replace: boolean): Promise<ListedSecret> {
  const planned = { name: parse(secretName, name, "The secret's name"), origin: siteToLoad(url) };
  const others = await listSecrets();
  const known = others.find((secret) => secret.name === name);
  if (known && !replace) throw new JevtabError("already_exists", `The secret "${name}" exists, for ${known.origin}.`);
  if (!known && others.length >= MAX_SECRETS) {
    throw new JevtabError("too_large", `${MAX_SECRETS} secrets are stored, which is the limit.`, {
      fix: "Remove one with `jevtab secret remove NAME`.",
    });
  }
  return planned;
}

async function rewriteIndex(name: string, added: ListedSecret[]): Promise<void> {
  const secrets = [...(await listSecrets()).filter((secret) => secret.name !== name), ...added];
  const record: z.infer<typeof index> = { version: 1, secrets };
  await writeRecord(indexPath(), record);
}

export async function storeSecret({ name, origin }: ListedSecret, value: string): Promise<void> {
  if (value.trim().length < MIN_SECRET_LENGTH || value.length > MAX_SECRET_LENGTH || /\p{Cc}/u.test(value)) {
    throw new JevtabError(
      "bad_input",
      `A secret is one line of ${MIN_SECRET_LENGTH} to ${MAX_SECRET_LENGTH} characters.`,
      {
        fix: "Give the value alone. Nothing was changed.",
      },
    );
  }
  await withLock(indexPath(), async () => {
    await writeSecret(accountOf(name), JSON.stringify({ version: 1, origin, value })).catch(withKeychainFix);
    await rewriteIndex(name, [{ name, origin }]);
  });
}

export async function removeSecret(name: string): Promise<void> {
  await withLock(indexPath(), async () => {
    if (!(await listSecrets()).some((secret) => secret.name === name)) throw await unknownSecret(name);
    await deleteSecret(accountOf(name)).catch(withKeychainFix);
    await rewriteIndex(name, []);
  });
}
