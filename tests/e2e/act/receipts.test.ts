import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { receiptPath } from "../../../native-host/src/receipts/store.ts";
import { actingBrowser } from "../../support/acting.ts";
import { until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";

const { browser, jev, visit } = await actingBrowser();
const COUNTER = `<button id=go onclick="out.textContent=++clicks">Count</button><div><p id=out></p></div><script>clicks = 0</script>`;
const outcome = (call) => call.catch((error) => error.toJSON());

async function killHost() {
  process.kill(browser.hostPid(), "SIGKILL");
  await until(() => jev.tabs({}));
}

test("a request id acts once: at the same time, later, and after a restart", async () => {
  const { ref, page, tab, refused } = await visit(COUNTER);
  const call = { action: "click", ref: await ref("Count"), request_id: "once/../1" };
  const results = await Promise.all([jev.act(call), jev.act(call), jev.act(call)]);
  expect(results.filter(({ repeated }) => !repeated)).toHaveLength(1);
  await killHost();
  expect(await jev.act(call)).toMatchObject({
    execution_state: "confirmed",
    effect: "dom",
    repeated: true,
    observation: { tab },
  });
  await refused("request_id_reused", "double_click", "Count", { request_id: call.request_id });
  expect(await page.evaluate("clicks")).toBe(1);
  expect((await browser.cli(["receipt", call.request_id])).json).toMatchObject({
    execution_state: "confirmed",
    action: "click",
  });
  expect((await browser.cli(["tabs", "--task", "default"])).json).toMatchObject({
    tabs: [{ tab }],
    receipts: [{ request_id: call.request_id }],
  });
});

test("a receipt that is not started or has expired blocks nothing, and none holds typed text", async () => {
  const { ref, page } = await visit(`<input id=a aria-label=Note readonly>`);
  const call = { action: "type", ref: await ref("Note"), text: "canary", request_id: "note" };
  await failureOf(jev.act(call));
  expect(await jev.receipt({ id: "note" })).toMatchObject({ execution_state: "not_started", error: "target_unusable" });
  await page.evaluate("a.readOnly = false");
  await jev.act(call);
  const path = receiptPath("note");
  for (const file of readdirSync(join(path, "..")))
    expect(readFileSync(join(path, "..", file), "utf8")).not.toContain("canary");
  writeFileSync(path, readFileSync(path, "utf8").replace(/"at": "\d+/, '"at": "2001'));
  expect((await failureOf(jev.receipt({ id: "note" }))).error.code).toBe("not_found");
  await jev.act(call);
  expect(await page.inputValue("input")).toBe("canarycanary");
});

test("without a browser an action is not started", async () => {
  const { code, json } = await browser.cli(["act", "reload"], { env: { JEVTAB_PROFILE_ID: "absent" } });
  expect([code, json.execution_state]).toEqual([4, "not_started"]);
});

test("killing the host at 100 points around a click never doubles it, and never misreports it", {
  timeout: 600_000,
}, async () => {
  const { ref, page } = await visit(COUNTER);
  const call = { action: "click", ref: await ref("Count") };
  const states = new Set();
  let span = 0;
  for (const [round, share] of fc
    .sample(fc.integer({ min: -50, max: 1200 }), { numRuns: 100, seed: 4, unbiased: true })
    .entries()) {
    // The points are spread over the time that a click takes on this machine now.
    if (round % 25 === 0) {
      const start = performance.now();
      await jev.act({ ...call, request_id: `timing-${round}` });
      span = performance.now() - start;
    }
    await page.evaluate("clicks = 0");
    const request = { ...call, request_id: `kill-${round}` };
    const answer = sleep(Math.max(0, (-share * span) / 1000)).then(() => outcome(jev.act(request)));
    await sleep(Math.max(0, (share * span) / 1000)).then(killHost);
    // This takes its turn after whatever is left of the click.
    await jev.act({ action: "wait", timeout_s: 0 });
    const reports = [await answer, await outcome(jev.receipt({ id: request.request_id }))];
    const clicks = await page.evaluate("clicks");
    const repeat = await outcome(jev.act(request));
    const total = await page.evaluate("clicks");
    const allowed = { not_started: [0], unconfirmed: [0, 1], confirmed: [1] };
    for (const { execution_state } of reports) expect(allowed[execution_state], `round ${round}`).toContain(clicks);
    expect(allowed[repeat.execution_state], `round ${round}`).toContain(total);
    states.add(reports[0].execution_state);
  }
  expect(states).toContain("unconfirmed");
});
