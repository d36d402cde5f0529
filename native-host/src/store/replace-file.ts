import { randomBytes } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";

/**
 * Replaces a file in one step, so that a write that is cut short leaves the old one whole. The `atomically` package
 * will not do: it takes a short write, as on a full disk, for a complete one.
 */
export function replaceFile(path: string, data: string | Uint8Array, { mode = 0o666, flush = true } = {}): void {
  const draft = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    writeFileSync(draft, data, { mode, flush, flag: "wx" });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
