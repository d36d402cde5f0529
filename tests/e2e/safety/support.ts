import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { promptWindows } from "../../support/views.ts";

/** A call's result, or its failure as the CLI would print it. */
export const outcomeOf = (call) => call.catch((error) => error.toJSON());

export async function refOf(jev, place, label) {
  const { elements } = await jev.observe(place);
  const found = elements.find((row) => (label instanceof RegExp ? label.test(row.label) : row.label === label));
  if (!found) throw new Error(`No ${label} among ${elements.map((row) => row.label).join(", ")}`);
  return found.ref;
}

/** Opens a page, and gives the function that acts on the element with that label: by default, a click. */
export async function aimAt(jev, url, label, input = {}, task = undefined) {
  const { tab } = await jev.open({ url, task });
  const ref = label && (await refOf(jev, { tab, task }, label));
  return Object.assign((more = {}) => outcomeOf(jev.act({ action: "click", tab, task, ref, ...input, ...more })), {
    tab,
  });
}

/** Closes every prompt window that opens, as a user who says no, until `work` has ended. */
export async function refusingAll(browser, work) {
  let ended = false;
  const result = work.finally(() => {
    ended = true;
  });
  while (!ended) await Promise.all([sleep(50), ...promptWindows(browser).map((window) => window.close())]);
  return result;
}

/** Moves the worker's clock ahead while `work` runs. */
export async function minutesLater(browser, minutes, work) {
  const worker = await browser.worker();
  await worker.evaluate((ms) => {
    globalThis.realNow = Date.now;
    Date.now = () => globalThis.realNow() + ms;
  }, minutes * 60_000);
  try {
    return await work();
  } finally {
    await worker.evaluate(() => {
      Date.now = globalThis.realNow;
    });
  }
}

export const errorOf = (code, more = {}) => ({ status: "error", error: expect.objectContaining({ code }), ...more });
