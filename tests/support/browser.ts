import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright";
import { connect } from "../../dist/index.js";
import { QUIET_FLAGS } from "../../native-host/src/launch/browser-process.ts";
import { findBrowser } from "../../native-host/src/launch/find-browser.ts";
import { prepareProfile } from "../../native-host/src/launch/profile.ts";
import { readAddresses } from "../../native-host/src/link/address.ts";
import { EXTENSION_ID } from "../../packages/core/src/protocol/identity.ts";
import { CLI, cli, DIST, mcp } from "./clients.ts";
import { scratch } from "./isolate.ts";

export const EXTENSION_URL = `chrome-extension://${EXTENSION_ID}/`;

/** Polls until `probe` gives something truthy. What it throws counts as not yet. */
export async function until(probe, timeout = 30_000) {
  let last;
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(25)) {
    try {
      last = await probe();
      if (last) return last;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Still not so after ${timeout} ms: ${probe}\n${last}`);
}

/** The three interfaces, bound to one browser. */
function clientsOf(profileId) {
  const bind = (options = {}) => ({ ...options, env: { JEVTAB_PROFILE_ID: profileId, ...options.env } });
  return {
    profileId,
    jev: connect({ profileId }),
    cli: (args, options) => cli(args, bind(options)),
    mcp: (args, options) => mcp(args, bind(options)),
    hostPid: () => readAddresses().findLast((address) => address.profile_id === profileId)?.pid,
  };
}

/**
 * Chromium with the built extension and real native messaging, and Playwright attached so that a test can look at
 * pages and click the extension's own. `launch` is the order that `jevtab launch` would give; `launch: false` is a
 * fresh install, which is OFF. `env` reaches the host. Playwright dismisses dialogs unless a test listens for them.
 */
export async function startBrowser({ launch = {}, env = {}, profile = scratch(), args = [], ...options } = {}) {
  const order = launch && {
    id: `test-${randomBytes(3).toString("hex")}`,
    provider: "local",
    unattended: true,
    ...launch,
  };
  const before = new Set(readAddresses().map(({ file }) => file));
  await prepareProfile(profile, `${DIST}host.js`);
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    viewport: null,
    ignoreDefaultArgs: ["--disable-extensions"],
    args: [`--load-extension=${DIST}extension`, "--window-size=1280,800", ...QUIET_FLAGS, ...args],
    env: { ...process.env, ...env, ...(order && { JEVTAB_LAUNCH: JSON.stringify(order) }) },
    ...options,
  });
  const address = await until(() =>
    readAddresses().find(({ file, profile_id }) => (order ? profile_id === order.id : !before.has(file))),
  );
  const clients = clientsOf(address.profile_id);
  if (order) await until(async () => /ready|failed/.test((await clients.jev.status()).activation.state));
  return {
    ...clients,
    context,
    profile,
    /** The service worker, to evaluate in. */
    worker: () => until(() => context.serviceWorkers().findLast((worker) => worker.url().startsWith(EXTENSION_URL))),
    /** The newest Playwright page whose URL starts with `url`. */
    pageAt: (url) => until(() => context.pages().findLast((page) => page.url().startsWith(url))),
    close: () => context.close(),
  };
}

/** The browser of a real `jevtab launch`, with nothing else attached to it. */
export async function launchBrowser(flags = ["--headless", "--unattended", "--provider", "local"], env = {}) {
  const child = spawn(process.execPath, [CLI, "launch", ...flags], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const ready = JSON.parse(line);
  if (ready.status !== "ready") throw new Error(line);
  return {
    ...clientsOf(ready.profile_id),
    ready,
    child,
    async close() {
      child.kill();
      await exited;
    },
  };
}
