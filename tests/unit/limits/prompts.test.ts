import { afterEach, beforeEach, expect, test, vi } from "vitest";

// The times of a prompt. The clock moves only when a test moves it.

// The worker has this from Chromium, and Node 20 lacks it.
Promise.withResolvers ??= () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
};
vi.stubGlobal("chrome", { storage: { session: { get: async () => ({}) } } });
const { answerPrompt, askUser, pendingPrompts, withdrawPrompts } = await import(
  "../../../extension/src/worker/policy/prompts.ts"
);

const WAIT = 8000;
const LIFETIME = 300_000;
const ask = () =>
  askUser({ kind: "approval", task: "tea", site: "https://shop.example" }, "pay", new AbortController().signal);
const approve = () => answerPrompt(pendingPrompts()[0].id, "approve");

/** What a call hears if the user does nothing while it waits. */
async function heard() {
  const asking = ask();
  await vi.advanceTimersByTimeAsync(WAIT);
  return asking;
}

// Timers stand still while the computer sleeps, and the clock does not.
const PASSINGS = [
  ["awake", (time) => vi.advanceTimersByTimeAsync(time)],
  ["asleep", (time) => vi.setSystemTime(Date.now() + time)],
];

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  withdrawPrompts(() => true);
  vi.useRealTimers();
});

test("a call waits 8 seconds for an answer, and then leaves the prompt open", async () => {
  const asking = ask();
  await vi.advanceTimersByTimeAsync(WAIT - 1);
  await approve();
  expect(await asking).toBe("approve");
  expect(await heard()).toBeUndefined();
  expect(pendingPrompts()).toHaveLength(1);
});

test.each(PASSINGS)("a prompt can be approved for 5 minutes, with the computer %s", async (_, pass) => {
  for (const [age, answer] of [
    [LIFETIME - 1, "approve"],
    [LIFETIME, "refuse"],
  ]) {
    await heard();
    const [{ id }] = pendingPrompts();
    await pass(age - WAIT);
    await answerPrompt(id, "approve");
    expect(await heard()).toBe(answer);
  }
});

test.each(PASSINGS)("an approval can be used for 5 minutes, with the computer %s", async (_, pass) => {
  for (const [age, answer, open] of [
    [LIFETIME - 1, "approve", 0],
    [LIFETIME, undefined, 1],
    [1000 * LIFETIME, undefined, 1],
  ]) {
    await heard();
    await approve();
    await pass(age);
    expect([await heard(), pendingPrompts().length]).toEqual([answer, open]);
  }
});
