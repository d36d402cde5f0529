import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright";
import { expect, test, vi } from "vitest";
import { jevDecider, localDecider, runLoop } from "../../../dist/index.js";
import { findBrowser } from "../../../native-host/src/launch/find-browser.ts";
import { DIST } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";
import { all, click, fields, startStandIn } from "../../support/stand-in.ts";

test("the manual's Playwright example runs a goal, resumes it and replays it", async () => {
  const manual = readFileSync(new URL("../../../docs/runs.md", import.meta.url), "utf8");
  const file = join(scratch(), "example.mjs");
  writeFileSync(file, /```js\n(export function playwrightBrowser.*?)```/s.exec(manual)[1]);
  const { playwrightBrowser } = await import(file);

  const site = await serveSite({
    "/": `<a href="/join">Join the club</a>`,
    "/join": `<form action="/joined"><label>Email <input name="email"></label><button>Join</button></form>`,
    "/joined": "<h1>You are in</h1>",
  });
  const standIn = await startStandIn({ script: click("Join the club") });
  for (const [name, value] of Object.entries(standIn.env)) vi.stubEnv(name, value);
  const chrome = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await chrome.newPage();
    const browser = playwrightBrowser(page);
    await page.goto(site.url());
    const job = { goal: "Join the club", completion_text: "You are in", max_steps: 1 };
    const first = await runLoop(job, { browser, decider: jevDecider() });
    expect(first).toMatchObject({ status: "step_budget", provider: "jev" });
    standIn.script = all(fields({ email: "Email" }), click("Join"));
    const second = await first.resume({ values: { email: "ada@example.test" }, max_steps: 5 });
    expect(second.status, second.reason).toBe("verified");

    await page.goto(site.url());
    const replay = await runLoop(
      { recipe: second.toRecipe(), values: { email: "bo@example.test" } },
      { browser, decider: localDecider() },
    );
    expect(replay).toMatchObject({
      status: "verified",
      url: site.url("/joined?email=bo%40example.test"),
      usage: { requests: 0 },
    });
  } finally {
    await chrome.close();
    standIn.close();
    site.close();
  }
});

test("importing the library loads no HTTP client", () => {
  const probe = `await import("${pathToFileURL(`${DIST}index.js`)}");
    console.log(JSON.stringify(process.moduleLoadList))`;
  const loaded = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", probe]));
  expect(loaded).toContain("NativeModule net");
  expect(loaded).not.toContain("NativeModule http");
});
