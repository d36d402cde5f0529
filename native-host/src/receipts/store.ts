import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { type Receipt, receipt } from "../../../packages/core/src/protocol/action.ts";
import { statePath } from "../store/home.ts";
import { readRecord } from "../store/records.ts";

/** Limit: how long a receipt is kept, in hours. */
export const KEPT_HOURS = 24;
const KEPT_MS = KEPT_HOURS * 3_600_000;
const LISTED = 10;

const stored = z.object({
  version: z.literal(1),
  receipt,
  salt: z.string(),
  /** A digest of the action's arguments. */
  digest: z.string(),
  /** The process of the host that is still carrying it out. */
  running: z.int().optional(),
});
export type StoredReceipt = z.infer<typeof stored>;

/** An id is any text, so its file is named by its hash. */
export function receiptPath(id: string): string {
  return statePath("receipts", `${createHash("sha256").update(id).digest("hex").slice(0, 32)}.json`);
}

export async function readReceipt(path: string): Promise<StoredReceipt | undefined> {
  const record = await readRecord(path, stored);
  return record && Date.now() - Date.parse(record.receipt.at) < KEPT_MS ? record : undefined;
}

/** The files of the receipts, newest first. Those that have expired are removed on the way. */
export async function sweepReceipts(): Promise<string[]> {
  const folder = statePath("receipts");
  const kept: { path: string; written: number }[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    const written = name.endsWith(".json") ? (await stat(path).catch(() => undefined))?.mtimeMs : undefined;
    if (written === undefined) continue;
    if (Date.now() - written < KEPT_MS) kept.push({ path, written });
    else await rm(path, { force: true }).catch(() => {});
  }
  return kept.sort((a, b) => b.written - a.written).map(({ path }) => path);
}

/** A task's last receipts, newest first. */
export async function lastReceipts(task: string): Promise<Receipt[]> {
  const found: Receipt[] = [];
  for (const path of await sweepReceipts()) {
    const record = await readReceipt(path).catch(() => undefined);
    if (record?.receipt.task === task && found.push(record.receipt) === LISTED) break;
  }
  return found;
}
