import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { cli } from "../../support/clients.ts";
import { killWorker } from "../../support/faults.ts";
import { serveSite } from "../../support/site.ts";
import { click, startStandIn } from "../../support/stand-in.ts";
import { allowSite, changeSetting, openPopup, switchOff, switchOn } from "../../support/views.ts";
import { pageOf, timesFired } from "./pages.ts";
import { aimAt, errorOf, outcomeOf } from "./support.ts";

const BUTTON = "<button id=t>More</button>";

let browser;
let site;
let jev;

const status = () => browser.jev.status();
const linksOf = ({ activation }) => Object.fromEntries(activation.links.map((link) => [link.name, link.status]));
const readyAfter = (before) =>
  until(async () => {
    const now = await status();
    return now.execution_ready && now.activation.checked_at !== before.activation.checked_at && now;
  });

beforeAll(async () => {
  [site, jev] = await Promise.all([serveSite(), startStandIn()]);
  browser = await startBrowser({ launch: false, env: jev.env });
});

afterAll(async () => {
  await browser.close();
  site.close();
  jev.close();
});

describe("rule 1: the switch", () => {
  test("a fresh install is OFF, refuses everything but status, and sends nothing", async () => {
    expect(await status()).toMatchObject({
      enabled: false,
      execution_ready: false,
      activation: { state: "unverified", stage: null, checked_at: null },
      key_status: "present",
      credential_store: "environment",
      model: "jev-latest",
      min_confidence: 0.7,
      timeout_s: 15,
    });
    const url = site.page("Hello");
    for (const args of [["open", url], ["tabs"], ["observe"], ["read"], ["run", "--goal", "Go"], ["screenshot"]]) {
      const { code, json } = await browser.cli(args[0] === "screenshot" ? [...args, "--out", "a.png"] : args);
      expect([args[0], code]).toEqual([args[0], 4]);
      expect(JSON.stringify(json)).toMatch(/OFF/);
    }
    expect(site.requests).toEqual([]);
    expect(jev.connections).toBe(0);
  });

  test("ON checks each link, with one question that holds no page, and allows the site in front", async () => {
    await browser.context.pages()[0].goto(site.page("Private words"));
    await switchOn(browser);
    const now = await status();
    expect(now).toMatchObject({ enabled: true, execution_ready: true, activation: { state: "ready" } });
    expect(linksOf(now)).toEqual({
      host: "passed",
      credential: "passed",
      model: "passed",
      page: "passed",
      agent: "skipped",
    });
    expect(jev.requests.map(({ raw }) => raw)).toEqual([expect.stringContaining("PONG")]);
    expect(jev.requests[0].raw).not.toContain("Private");
    expect(await browser.jev.open({ url: site.page("Hello") })).toMatchObject({ status: "ok" });
  });

  test("OFF fails the next act with exit code 4, and ends the grant that ON gave", async () => {
    const url = pageOf(site, BUTTON);
    await aimAt(browser.jev, url, "More");
    await switchOff(browser);
    const { code, json } = await browser.cli(["act", "click", "--x", "20", "--y", "15"]);
    expect([code, json]).toMatchObject([4, errorOf("off", { execution_state: "not_started" })]);
    expect(timesFired(site, url)).toBe(0);
    expect(await status()).toMatchObject({ enabled: false, activation: { state: "unverified" } });

    await browser.context.pages()[0].goto("about:blank");
    await switchOn(browser);
    expect(linksOf(await status()).page).toBe("skipped");
    expect((await browser.jev.tabs()).tabs.filter(({ allowed }) => allowed)).toEqual([]);
    await allowSite(browser, site.origin);
  });

  /** Starts a run, and gives it back while Jev is still thinking about its first step. */
  async function runInMidDecision(p) {
    const url = pageOf(site, BUTTON);
    await browser.jev.open({ url });
    let release;
    jev.script = click("More", { p });
    jev.delay = () => {
      jev.delay = 0;
      return new Promise((resolve) => {
        release = resolve;
      });
    };
    const run = outcomeOf(browser.jev.run({ goal: "Show more", completion_text: "Never" }));
    await until(() => release);
    return { url, run, release };
  }

  test("OFF during a decision ends the run without waiting for Jev", async () => {
    const { url, run, release } = await runInMidDecision(0.99);
    await switchOff(browser);
    expect(await run).toMatchObject({ status: "stopped" });
    release();
    await switchOn(browser);
    expect(timesFired(site, url)).toBe(0);
  });

  test("a threshold raised during a decision prevents its action", async () => {
    const { url, run, release } = await runInMidDecision(0.92);
    await changeSetting(browser, "min_confidence", 0.98);
    release();
    expect(await run).toMatchObject({ status: "abstained" });
    expect(timesFired(site, url)).toBe(0);
  });
});

describe("readiness", () => {
  test("a failed link gives its error and fix, leaves observing possible, and is tried again", async () => {
    jev.fail("wrong_key", 2);
    await changeSetting(browser, "timeout_s", 20);
    const failed = await until(async () => (await status()).activation.state === "failed" && status());
    expect(failed).toMatchObject({
      execution_ready: false,
      activation: { stage: "model", error: { code: "wrong_key" } },
    });
    expect(failed.fix).toContain("jevtab key set");
    expect(await browser.jev.observe()).toMatchObject({ status: "ok" });
    expect((await browser.cli(["decide", "--task", "default", "--goal", "More"])).code).toBe(3);
    expect((await browser.cli(["decide", "--task", "default", "--goal", "More"])).code).toBe(0);
  });

  test("after an hour it is checked again by itself", async () => {
    const before = await status();
    const worker = await browser.worker();
    const { scheduledTime } = await worker.evaluate(() => chrome.alarms.get("readiness"));
    expect((scheduledTime - Date.parse(before.activation.checked_at)) / 60_000).toBeCloseTo(60, 0);
    jev.reset();
    await worker.evaluate(() => chrome.alarms.create("readiness", { when: Date.now() }));
    await readyAfter(before);
    expect(jev.requests).toHaveLength(1);
  });

  test("with the local provider it sends nothing", async () => {
    const before = await status();
    jev.reset();
    await changeSetting(browser, "provider", "local");
    expect(await readyAfter(before)).toMatchObject({ key_status: "not_needed", provider: "local" });
    expect(jev.requests).toEqual([]);
  });
});

describe("stored state", () => {
  test("a setting out of range is refused, and the old one stays", async () => {
    await expect(changeSetting(browser, "min_confidence", 7)).rejects.toThrow();
    expect((await status()).min_confidence).toBe(0.98);
  });

  test("the switch, settings and lasting grants outlive the browser", async () => {
    await browser.close();
    browser = await startBrowser({ launch: false, env: jev.env, profile: browser.profile });
    await until(async () => (await status()).execution_ready);
    expect(await status()).toMatchObject({ provider: "local", min_confidence: 0.98, timeout_s: 20 });
    expect(await browser.jev.open({ url: site.page("Hello") })).toMatchObject({ status: "ok" });
  });

  async function inStore(work) {
    const popup = await openPopup(browser);
    const result = await popup.evaluate(async (work) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("keyval-store"));
      const store = database.transaction("keyval", "readwrite").objectStore("keyval");
      return done(work.put ? store.put(work.put, "policy") : store.getAll());
    }, work);
    await popup.close();
    return result;
  }

  test("damaged state leaves Jevtab OFF, says why, and is kept aside", async () => {
    const damaged = { version: 1, enabled: true, settings: { min_confidence: -1 }, grants: [] };
    await inStore({ put: damaged });
    await killWorker(browser);
    await browser.context.newPage();
    const now = await until(async () => (await status()).storage_fault && status());
    expect(now).toMatchObject({ enabled: false, storage_fault: expect.stringContaining("min_confidence") });
    expect((await outcomeOf(browser.jev.tabs())).error.message).toContain("kept aside");
    expect(await inStore({})).toContainEqual(damaged);
    await switchOn(browser);
    expect((await status()).storage_fault).toBeUndefined();
  });
});

test("a launch order does not undo the user's OFF when the host restarts, and status lists both profiles", async () => {
  const launched = await startBrowser();
  try {
    await switchOff(launched);
    const pid = launched.hostPid();
    process.kill(pid, "SIGKILL");
    await until(async () => (await launched.jev.status()) && launched.hostPid() !== pid);
    expect(await outcomeOf(launched.jev.tabs())).toMatchObject(errorOf("off"));
    const { code, json } = await cli(["status"]);
    expect([code, json.execution_ready]).toEqual([0, false]);
    expect(json.fix).toContain("--profile-id");
    expect(Object.fromEntries(json.profiles.map((profile) => [profile.profile_id, profile.enabled]))).toEqual({
      [browser.profileId]: true,
      [launched.profileId]: false,
    });
  } finally {
    await launched.close();
  }
});
