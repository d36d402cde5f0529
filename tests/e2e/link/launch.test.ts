import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, startBrowser, until } from "../../support/browser.ts";
import { cli } from "../../support/clients.ts";
import { isRunning } from "../../support/faults.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";

let site;
beforeAll(async () => {
  site = await serveSite({ "/": "<title>Home</title><button>Go</button>" });
});
afterAll(() => site.close());

/** The inodes of the TCP sockets on which a process listens. */
function listeningPorts(pid) {
  const rows = ["tcp", "tcp6"]
    .flatMap((table) => readFileSync(`/proc/net/${table}`, "utf8").split("\n"))
    .map((row) => row.trim().split(/\s+/));
  const listening = rows.filter((row) => row[3] === "0A").map((row) => `socket:[${row[9]}]`);
  const target = (fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return "closed meanwhile";
    }
  };
  return readdirSync(`/proc/${pid}/fd`)
    .map(target)
    .filter((link) => listening.includes(link));
}

test("launch opens its URL with Jevtab ON and no TCP port, and leaves nothing behind", async () => {
  const browser = await launchBrowser(["--headless", "--provider", "local", site.url()]);
  const host = browser.hostPid();
  expect((await cli(["observe"])).json).toMatchObject({
    tab: browser.ready.tab,
    title: "Home",
    elements: [{ label: "Go" }],
  });
  expect([browser.ready.pid, host, browser.child.pid].flatMap(listeningPorts)).toEqual([]);
  await browser.close();
  expect(browser.child.exitCode).toBe(0);
  expect(existsSync(browser.ready.profile)).toBe(false);
  await until(() => !isRunning(host));
});

test("the browser does not outlive a killed launcher", async () => {
  const { child, ready } = await launchBrowser();
  child.kill("SIGKILL");
  await expect.poll(() => isRunning(ready.pid)).toBe(false);
  rmSync(ready.profile, { recursive: true, force: true, maxRetries: 10 });
});

test("a named profile stays, and stores neither ON nor --unattended", async () => {
  const profile = scratch();
  await (await launchBrowser(["--headless", "--unattended", "--provider", "local", "--profile", profile])).close();
  const browser = await startBrowser({ launch: false, profile });
  expect(await browser.jev.status().finally(browser.close)).toMatchObject({ enabled: false, provider: "jev" });
});

test("with Jev and no key, launch fails with the credential error and leaves no profile", async () => {
  const TMPDIR = scratch();
  const { code, json } = await cli(["launch", "--headless"], { env: { TMPDIR } });
  expect([code, json.error.code]).toEqual([3, "no_key"]);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("jevtab-profile"))).toEqual([]);
});
