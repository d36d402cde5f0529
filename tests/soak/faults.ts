import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { statePath } from "../../native-host/src/store/home.ts";
import { until } from "../support/browser.ts";
import { killWorker } from "../support/faults.ts";
import { switchOff, switchOn } from "../support/views.ts";

function agentPage({ browser, site }, choice) {
  const pages = browser.context.pages().filter((page) => page.url().startsWith(site.origin));
  return pages[choice % pages.length];
}

/** Kills something that the link depends on, and records how long a new host takes to be ready. */
async function cutLink(world, kill) {
  const { browser, record } = world;
  const host = browser.hostPid();
  await kill(host);
  const killed = performance.now();
  await until(async () => browser.hostPid() !== host && (await browser.jev.status()).execution_ready, 60_000);
  record.recoveries.push(performance.now() - killed);
}

/** Stands a file in for each folder of stored state, since permissions do not stop root. */
async function blockStateFolder() {
  const folders = readdirSync(statePath(), { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "run",
  );
  const swap = (work) => until(() => work() ?? true);
  for (const { name } of folders) {
    renameSync(statePath(name), statePath(`${name}.aside`));
    await swap(() => {
      rmSync(statePath(name), { recursive: true, force: true });
      writeFileSync(statePath(name), "");
    });
  }
  await sleep(100);
  for (const { name } of folders) {
    await swap(() => {
      rmSync(statePath(name), { recursive: true, force: true });
      renameSync(statePath(`${name}.aside`), statePath(name));
    });
  }
}

/** Lets the stand-in misbehave for a moment, and never into another fault's readiness check. */
async function misbehave(jev, begin) {
  begin();
  const before = jev.requests.length;
  await until(() => jev.requests.length > before, 300).catch(() => {});
  const { script } = jev;
  jev.reset();
  jev.script = script;
}

/** Each fault is given the soak's world and a seeded number, and ends once its own damage is undone. */
export const FAULTS = {
  "host killed": (world) => cutLink(world, (host) => process.kill(host, "SIGKILL")),
  "worker killed": (world) => cutLink(world, () => killWorker(world.browser)),
  async "renderer killed"(world, choice) {
    const page = agentPage(world, choice);
    const session = await world.browser.context.newCDPSession(page).catch(() => {});
    session?.send("Page.crash").catch(() => {});
  },
  "tab closed": (world, choice) => agentPage(world, choice)?.close(),
  "tab navigated": (world, choice) =>
    agentPage(world, choice)
      ?.reload({ timeout: 5000 })
      .catch(() => {}),
  async "OFF and ON"({ browser, record }) {
    await switchOff(browser);
    const from = Date.now();
    await sleep(150);
    record.offSpans.push([from, Date.now()]);
    await switchOn(browser);
  },
  "Jev slow": ({ jev }) => misbehave(jev, () => Object.assign(jev, { delay: 2500 })),
  "Jev rate-limited": ({ jev }) => misbehave(jev, () => jev.fail("rate_limit")),
  "Jev cut off": ({ jev }) => misbehave(jev, () => jev.fail("cut_body")),
  "Jev malformed": ({ jev }) => misbehave(jev, () => jev.fail("not_json")),
  "state folder unwritable": blockStateFolder,
};
