import { afterAll, beforeAll, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { isRunning, killWorker } from "../../support/faults.ts";
import { serveSite } from "../../support/site.ts";

let browser;
let site;
beforeAll(async () => {
  [browser, site] = await Promise.all([startBrowser(), serveSite()]);
  await browser.jev.open({
    url: site.page(`<button onclick="document.title = 'Clicked ' + ++this.value" value="0">Count</button>`),
  });
});
afterAll(() => browser.close().finally(site.close));

async function expectRecovery(deadHost, clicks) {
  // The status is either the failure, or that of a host that really runs.
  await until(async () => {
    const status = await browser.jev.status().catch((error) => error);
    if (status instanceof Error) expect(["no_browser", "link_lost"]).toContain(status.code);
    else expect(browser.hostPid()).not.toBe(deadHost);
    return status.execution_ready;
  });
  const { elements } = await browser.jev.observe();
  const { observation } = await browser.jev.act({ action: "click", ref: elements[0].ref });
  expect(observation.title).toBe(`Clicked ${clicks}`);
}

test("the link comes back after the host is killed, with the task's tab", async () => {
  const host = browser.hostPid();
  process.kill(host, "SIGKILL");
  await until(() => !isRunning(host));
  await expectRecovery(host, 1);
});

test("the link comes back after the worker is killed, with no event from the user", async () => {
  const host = browser.hostPid();
  await killWorker(browser);
  await until(() => !isRunning(host));
  await expectRecovery(host, 2);
});

test("status is a failure with its fix once the browser has gone", async () => {
  const other = await startBrowser();
  await other.close();
  const { code, json } = await until(async () => {
    const result = await other.cli(["status"]);
    return result.json.error?.code === "no_browser" && result;
  });
  expect(code).toBe(4);
  expect(json.error).toMatchObject({ type: "browser", fix: expect.stringContaining("jevtab launch") });
});
