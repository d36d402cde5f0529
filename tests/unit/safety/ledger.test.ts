import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { recordSpending, reserveUnderCap, spendingToday } from "../../../native-host/src/ledger/ledger.ts";
import { statePath } from "../../../native-host/src/store/home.ts";
import { scratch } from "../../support/isolate.ts";

const REQUEST = { input_tokens: 1000, output_tokens: 10, cost_usd: 0.25 };
const file = () => statePath("ledger", readdirSync(statePath("ledger"))[0]);

beforeEach(() => vi.stubEnv("JEVTAB_HOME", scratch()));
afterEach(() => vi.useRealTimers());

test("refuses the request that would pass the cap", () => {
  recordSpending(REQUEST);
  recordSpending(REQUEST);
  expect(spendingToday()).toMatchObject({ requests: 2, input_tokens: 2000, output_tokens: 20, cost_usd: 0.5 });
  expect(() => reserveUnderCap(1, 0.5)()).not.toThrow();
  expect(() => reserveUnderCap(1, 0.51)).toThrow("daily cap");
});

test("a cap of 0 allows nothing", () => {
  expect(() => reserveUnderCap(0, 0)).toThrow("daily cap");
});

test("starts afresh at local midnight", () => {
  vi.useFakeTimers({ now: new Date(2031, 4, 6, 23, 59) });
  recordSpending(REQUEST);
  expect(spendingToday()).toMatchObject({ day: "2031-05-06", requests: 1 });
  vi.setSystemTime(new Date(2031, 4, 7, 0, 1));
  expect(spendingToday()).toMatchObject({ day: "2031-05-07", requests: 0 });
});

test("a line that was cut short loses no other", () => {
  recordSpending(REQUEST);
  appendFileSync(file(), '{"version":1,"input_tok');
  expect(spendingToday().requests).toBe(1);
  recordSpending(REQUEST);
  expect(spendingToday().requests).toBe(2);
});

test("a ledger that cannot be kept stops spending", () => {
  writeFileSync(statePath("ledger"), "");
  expect(() => recordSpending(REQUEST)).toThrow("cannot be kept");
});
