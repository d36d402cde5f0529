import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { statePath } from "../../native-host/src/store/home.ts";
import { startBrowser, until } from "../support/browser.ts";
import { isRunning, residentMegabytes } from "../support/faults.ts";
import { click, operation, startStandIn } from "../support/stand-in.ts";
import { startAgent } from "./agents.ts";
import { FAULTS } from "./faults.ts";
import { serveCountingPage } from "./page.ts";

const STYLES = ["direct", "receipts", "runs", "mcp"];

/** A reload wipes the page's proof of a click. The run's own steps still tell of it, and a decider goes by them. */
function pressOnce(question, request) {
  const pressed = JSON.stringify(request.state.steps_taken ?? []).includes('"CLICK"');
  return (pressed ? operation("DONE") : click(/Press (Item \d+)/.exec(request.text)?.[1] ?? ""))(question, request);
}

/** Every kind of fault equally often, in a seeded order, each with a seeded delay. */
function schedule(count, seed) {
  const names = Object.keys(FAULTS);
  const all = Array.from({ length: count }, (_, place) => names[place % names.length]);
  const [order] = fc.sample(fc.shuffledSubarray(all, { minLength: count }), { seed, numRuns: 1 });
  const choices = fc.sample(fc.noBias(fc.nat(19)), { seed, numRuns: count });
  return order.map((name, place) => ({ name, choice: choices[place] }));
}

function damagedFiles() {
  const stored = readdirSync(statePath(), { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
  return stored.filter((name) => {
    try {
      const text = readFileSync(statePath(name), "utf8");
      for (const document of name.endsWith("l") ? text.split("\n").filter(Boolean) : [text]) JSON.parse(document);
      return false;
    } catch {
      return true;
    }
  });
}

function processesOf(profile, hosts) {
  const uses = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(profile);
    } catch {
      return false;
    }
  };
  return [...readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && uses(pid)), ...[...hosts].filter(isRunning)];
}

/** The steps that break each promise. Every list should be empty. */
function breaches(steps, record) {
  const said = (step, word) =>
    step.outcomes.some((outcome) => outcome.execution_state === word || outcome.status === word);
  const neverBegun = (step) => step.outcomes.every(({ execution_state }) => execution_state === "not_started");
  return {
    "done twice": steps.filter(({ clicks }) => clicks > 1),
    "begun after OFF": record.clicks.filter(({ began }) =>
      record.offSpans.some(([from, to]) => began > from && began < to),
    ),
    "false verified": steps.filter((step) => said(step, "verified") && step.clicks === 0),
    "false confirmed": steps.filter((step) => said(step, "confirmed") && step.clicks === 0),
    "false not_started": steps.filter((step) => neverBegun(step) && step.clicks > 0),
    "past its deadline": steps.filter(({ overdue }) => overdue),
    "internal error": steps.filter(({ outcomes }) => outcomes.some(({ error }) => error?.code === "internal")),
  };
}

/** Four agents take `steps` steps in one browser while `faults` faults strike, and the pages count what happens. */
export async function soak({ steps, faults, seed, onFault = () => {} }) {
  const record = { clicks: [], offSpans: [], recoveries: [], megabytes: [] };
  const hosts = new Set();
  const agents = [];
  const site = await serveCountingPage((seen) => {
    record.clicks.push(seen);
    agents.find(({ name }) => name === seen.agent).steps.findLast(({ button }) => button === seen.button).clicks += 1;
  });
  const jev = await startStandIn({ script: pressOnce });
  const browser = await startBrowser({ launch: { provider: "jev" }, env: jev.env });
  try {
    for (const style of STYLES) agents.push(await startAgent(browser, site, style, style));
    let allowed = 0;
    let taken = 0;
    async function work(agent) {
      while (taken < steps) {
        if (taken >= allowed) await sleep(2);
        else {
          taken += 1;
          await agent.step();
        }
      }
    }
    async function strike() {
      for (const [place, { name, choice }] of schedule(faults, seed).entries()) {
        await until(() => taken >= allowed, 120_000);
        allowed = Math.ceil((steps * (place + 1)) / faults);
        // The agents have just been let go, so the fault lands in the middle of their actions.
        await sleep(choice * 3);
        hosts.add(browser.hostPid());
        record.megabytes.push(residentMegabytes(browser.hostPid()));
        await FAULTS[name]({ browser, site, jev, record }, choice);
        onFault(place + 1, name, taken);
      }
    }
    await Promise.all([strike(), ...agents.map(work)]);
    hosts.add(browser.hostPid());
  } finally {
    await Promise.all([...agents, browser, jev, site].map((thing) => thing.close()));
  }
  await until(() => processesOf(browser.profile, hosts).length === 0, 10_000).catch(() => {});
  const all = agents.flatMap((agent) => agent.steps.map((step) => ({ agent: agent.name, ...step })));
  return {
    steps: all,
    record,
    breaches: {
      ...breaches(all, record),
      "damaged file": damagedFiles(),
      "process left": processesOf(browser.profile, hosts),
    },
  };
}
