import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { launchBrowser, startBrowser } from "../support/browser.ts";

test("launch starts a browser that is ON, and leaves nothing behind", async () => {
  const browser = await launchBrowser();
  expect((await browser.cli(["status"])).json).toMatchObject({ enabled: true, execution_ready: true });
  const agent = await browser.mcp();
  expect((await agent.call("jev_extension_status")).json).toMatchObject({ enabled: true });
  await agent.close();
  await browser.close();
  expect(existsSync(browser.ready.profile)).toBe(false);
  expect((await browser.cli(["status"])).code).toBe(4);
});

test("a fresh install is OFF", async () => {
  const browser = await startBrowser({ launch: false });
  expect(await browser.jev.status()).toMatchObject({ enabled: false });
  await browser.close();
});
