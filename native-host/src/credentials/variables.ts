import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../store/text-file.ts";

/** The `TYPESAFE_` variables of one place. A blank one is unset. */
export interface Variables {
  key?: string;
  address?: string;
  model?: string;
}

/** Limit: a `.env` file, in bytes. */
const MAX_ENV_BYTES = 1024 * 1024;

export function variablesIn(all: Record<string, string | undefined>): Variables {
  const get = (name: string): string | undefined => all[`TYPESAFE_${name}`]?.trim() || undefined;
  return { key: get("API_KEY"), address: get("BASE_URL"), model: get("MODEL") ?? get("DEFAULT_MODEL") };
}

export async function variablesInFile(path: string): Promise<Variables> {
  // A folder named .env is a Python environment.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return {};
  const { default: dotenv } = await import("dotenv");
  return variablesIn(dotenv.parse(await readText(path, MAX_ENV_BYTES)));
}

export function configFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "jev", ".env");
}
