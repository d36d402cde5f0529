import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function isRegistryKey(path: string): boolean {
  return /^(HKCU|HKEY_CURRENT_USER)\\/i.test(path);
}

/** The key's own default value in the text of a `.reg` file. */
export function defaultValueIn(exported: string): string | undefined {
  const [, ownSection = ""] = exported.split(/^\[/m);
  return /^@="(.*)"\r?$/m.exec(ownSection)?.[1]?.replace(/\\(.)/g, "$1");
}

/** `reg query` prints in the console's code page, which loses letters. An export is UTF-16. */
export function readKey(key: string): string | undefined {
  const folder = mkdtempSync(join(tmpdir(), "jevtab-"));
  try {
    const file = join(folder, "key.reg");
    const { status } = spawnSync("reg.exe", ["export", key, file, "/y"], { windowsHide: true });
    return status === 0 ? defaultValueIn(readFileSync(file, "utf16le")) : undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Sets a key's default value, or deletes the key. */
export function writeKey(key: string, value: string | undefined): void {
  const words = value === undefined ? ["delete", key] : ["add", key, "/ve", "/t", "REG_SZ", "/d", value];
  execFileSync("reg.exe", [...words, "/f"], { stdio: "pipe", windowsHide: true });
}
