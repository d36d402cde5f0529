import { existsSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { collectList } from "../../../native-host/src/read/collect.ts";
import { lastReceipts, readReceipt, receiptPath } from "../../../native-host/src/receipts/store.ts";
import { keep, keptRun } from "../../../native-host/src/run/kept.ts";
import { scratch } from "../../support/isolate.ts";

// What the host keeps for a time. The clock moves only when a test moves it.

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] }));
afterEach(() => vi.useRealTimers());

test("a receipt is kept for 24 hours, and then its file is removed", async () => {
  vi.stubEnv("JEVTAB_HOME", scratch());
  const ages = { young: DAY - SECOND, old: DAY + SECOND, ancient: 3650 * DAY };
  for (const [id, age] of Object.entries(ages)) {
    const [path, at] = [receiptPath(id), new Date(Date.now() - age)];
    const receipt = { request_id: id, task: "tea", action: "click", at, execution_state: "confirmed" };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify({ version: 1, receipt, salt: "", digest: "" }));
    utimesSync(path, at, at);
  }
  const paths = Object.keys(ages).map(receiptPath);
  expect((await Promise.all(paths.map(readReceipt))).map(Boolean)).toEqual([true, false, false]);
  expect(await lastReceipts("tea")).toMatchObject([{ request_id: "young" }]);
  expect(paths.map(existsSync)).toEqual([true, false, false]);
});

test("a run can be resumed for 30 minutes after its last call", () => {
  const kept = { run: { id: "tea" }, task: "default" };
  for (let call = 0; call < 3; call++) {
    keep(kept);
    vi.advanceTimersByTime(30 * MINUTE - 1);
    expect(keptRun("tea")).toBe(kept);
  }
  vi.advanceTimersByTime(1);
  expect(() => keptRun("tea")).toThrow("It has expired");
});

test("of 10,000 runs the latest 16 are kept, and no timer of the others", () => {
  for (let place = 1; place <= 10_000; place++) keep({ run: { id: `r${place}` }, task: "default" });
  expect(keptRun("r9985").run.id).toBe("r9985");
  expect(() => keptRun("r9984")).toThrow("no run");
  expect(vi.getTimerCount()).toBe(16);
});

test("a collection is kept for its cursor for 600 seconds", async () => {
  const rows = Array.from({ length: 40 }, (_, place) => ({ record: { fields: { name: `Tea ${place}` }, links: [] } }));
  const view = { shape: ["li"], rows, scroller: { scrolled: 0, height: 800, left: 0, step: 0 } };
  const context = {
    task: "default",
    signal: new AbortController().signal,
    worker: async () => ({ origin: { tab: "1", url: "https://shop.example/", title: "Shop" }, view }),
    progress() {},
  };
  const read = (cursor) => collectList({ collect: true, max_records: 30, max_chars: 200, cursor }, context);
  const { cursor, records } = await read();
  vi.advanceTimersByTime(600 * SECOND - 1);
  expect((await read(cursor)).records[0]).toEqual(rows[records.length].record);
  vi.advanceTimersByTime(1);
  await expect(read(cursor)).rejects.toMatchObject({ code: "stale_cursor" });
});
