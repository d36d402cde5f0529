import { randomBytes } from "node:crypto";
import { chmodSync, renameSync, rmSync, writeFileSync } from "node:fs";

interface ReplaceOptions {
  /** The file's exact mode, whatever the umask. Without it, the file gets that of any new one. */
  mode?: number;
  flush?: boolean;
}

/**
 * Replaces a file in one step, so that a write that is cut short leaves the old one whole. The `atomically` package
 * will not do: it takes a short write, as on a full disk, for a complete one.
 */
export function replaceFile(path: string, data: string | Uint8Array, { mode, flush = true }: ReplaceOptions): void {
  const draft = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    writeFileSync(draft, data, { mode, flush, flag: "wx" });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
