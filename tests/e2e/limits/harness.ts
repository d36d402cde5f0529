import { closeSync, ftruncateSync, openSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";

/** The cap on memory, for the host, the MCP server and the CLI. A test's timeout is the cap on time. */
export const CAPPED = { NODE_OPTIONS: "--max-old-space-size=256" };

export const MIB = 1024 * 1024;
export const list = (length, item) => Array.from({ length }, (_, place) => item(place));
export const record = (size, item) => Object.fromEntries(list(size, (place) => [`k${place}`, item(place)]));
export const words = (length) => `${"tea and jam.".repeat(length / 12 + 1).slice(0, length - 1)}!`;

/** A file of zeros that takes no room on the disk. */
export function sparseFile(bytes, path = join(scratch(), "large")) {
  const file = openSync(path, "w");
  ftruncateSync(file, bytes);
  closeSync(file);
  return path;
}

/** A refusal is short, names the limit and has a fix. */
export function expectRefusal({ error }, limit) {
  expect(error).toMatchObject({ type: "usage", fix: expect.stringMatching(/\w/) });
  expect(error.message).toMatch(limit instanceof RegExp ? limit : new RegExp(`\\b${limit}\\b`));
  expect(error.message.length).toBeLessThan(1000);
}

/** A browser whose host is under the cap, and an agent's server that is too. Both must outlive every test. */
export async function cappedBrowser() {
  const [jev, site] = await Promise.all([startStandIn(), serveSite()]);
  const browser = await startBrowser({ launch: { provider: "jev" }, env: { ...CAPPED, ...jev.env } });
  const agent = await browser.mcp([], { env: CAPPED });
  const host = browser.hostPid();
  jev.reset();
  afterEach(async () => {
    jev.reset();
    expect((await agent.call("jev_extension_status")).json.execution_ready).toBe(true);
    expect(browser.hostPid()).toBe(host);
  });
  afterAll(() => Promise.all([agent.close(), browser.close(), site.close(), jev.close()]));
  return { jev, site, browser, agent };
}
