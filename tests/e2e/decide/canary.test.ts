import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { statePath } from "../../../native-host/src/store/home.ts";
import { startBrowser } from "../../support/browser.ts";
import { cli } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { startKeyring } from "../../support/keyring.ts";
import { serveSite } from "../../support/site.ts";
import { click, startStandIn } from "../../support/stand-in.ts";
import { openPanel, openPopup } from "../../support/views.ts";

// The key has no known shape, so that no masking of patterns can hide a leak.
const canary = `c${randomBytes(16).toString("hex")}`;
const jev = await startStandIn({ key: canary, script: click("About") });
const keyring = await startKeyring();
const site = await serveSite({ "/": '<a href="/about">About</a>', "/about": "Executive Summary" });
afterAll(() => [jev, keyring, site].map(({ close }) => close()));

/** Loaded into the host before its own code, it copies all that crosses the native port, and stderr, to a file. */
function wiretap(log) {
  const script = join(scratch(), "tap.cjs");
  writeFileSync(
    script,
    `const copy = (bytes) => require("node:fs").appendFileSync(${JSON.stringify(log)}, bytes);
     for (const [stream, method] of [[process.stdout, "write"], [process.stderr, "write"], [process.stdin, "push"]]) {
       const original = stream[method].bind(stream);
       stream[method] = (bytes, ...rest) => (bytes && copy(bytes), original(bytes, ...rest));
     }`,
  );
  return `--require ${script}`;
}

function filesWithCanary(folder) {
  const forms = [Buffer.from(canary), Buffer.from(canary, "utf16le")];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => forms.some((form) => readFileSync(path).includes(form)));
}

test("a key in the keyring reaches the Authorization header, and nowhere else", { timeout: 120_000 }, async () => {
  const env = { ...keyring.env, TYPESAFE_BASE_URL: jev.url };
  const outputs = [await cli(["key", "set"], { env, input: canary })];
  const log = join(scratch(), "native.log");
  const browser = await startBrowser({ launch: { provider: "jev" }, env: { ...env, NODE_OPTIONS: wiretap(log) } });
  try {
    await browser.jev.open({ url: site.url() });
    const run = await browser.cli(["run", "--goal", "Open the About page", "--completion-text", "Executive Summary"]);
    expect(run.json.status).toBe("verified");
    // A service that quotes the key in an error must not get it printed either.
    jev.fail({ status: 400, text: JSON.stringify({ detail: `No model for ${canary}` }) });
    const failed = await browser.cli(["decide", "--goal", "Go", "--task", "default"]);
    expect(failed.code).toBe(3);
    outputs.push(run, failed);
    for (const args of [["status"], ["key", "status"], ["doctor"]]) outputs.push(await browser.cli(args, { env }));
    for (const open of [openPopup, openPanel])
      outputs.push({ stdout: await (await open(browser)).content(), stderr: "" });
    expect(readFileSync(`/proc/${browser.hostPid()}/cmdline`, "utf8")).not.toContain(canary);

    // A running host hears that the key is gone.
    await cli(["key", "remove"], { env });
    expect((await browser.cli(["decide", "--goal", "Go", "--task", "default"])).json.error.code).toBe("no_key");
  } finally {
    await browser.close();
  }

  expect(jev.requests.length).toBeGreaterThan(2);
  for (const {
    headers: { authorization, ...headers },
    path,
    raw,
  } of [...jev.requests, ...jev.gets]) {
    expect(authorization).toBe(`Bearer ${canary}`);
    expect(JSON.stringify([headers, path, raw])).not.toContain(canary);
  }
  const native = readFileSync(log, "latin1");
  expect([native.includes('"hello"'), native.includes('"observe"'), native.includes(canary)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(outputs.map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain(canary);
  expect([browser.profile, statePath()].flatMap(filesWithCanary)).toEqual([]);
});
