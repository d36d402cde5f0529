import "../support/isolate.ts";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { realSite } from "../support/real-pages.ts";
import { startJevtab } from "./jevtab.ts";
import { PEERS } from "./peers.ts";
import { figure, printTable } from "./report.ts";

// npm run bench -- [section…] [--rounds N] [--peers NAME,NAME] [--only REGEX]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "7" },
    peers: { type: "string", default: Object.keys(PEERS).join() },
    only: { type: "string", default: "" },
  },
});
const sections = readdirSync(new URL("sections", import.meta.url)).map((file) => file.replace(".ts", ""));
const peerNames = values.peers.split(",").filter(Boolean);
const unknown = [
  ...positionals.filter((name) => !sections.includes(name)),
  ...peerNames.filter((name) => !PEERS[name]),
];
if (unknown.length > 0) {
  console.error(
    `Unknown: ${unknown.join(", ")}. Sections: ${sections.join(", ")}. Peers: ${Object.keys(PEERS).join(", ")}.`,
  );
  process.exit(2);
}

const targets = [];
const started = [];

async function closeStarted() {
  for (const thing of started.splice(0).reverse()) await Promise.resolve(thing.close()).catch(() => {});
}

// A peer's daemon and its browser would outlive an interrupted run.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => closeStarted().then(() => process.exit(1)));

/** What a section is given. Whatever it starts through this is closed when the section ends. */
function newBench() {
  const keep = (thing) => started.push(thing) && thing;
  return {
    rounds: Number(values.rounds),
    /** Whether `--only` selects a case with this name. */
    wants: (name) => new RegExp(values.only).test(name),
    keep,
    site: async (name, routes) => keep(await realSite(name, routes)),
    jevtab: async (options) => keep(await startJevtab(options)),
    async peers() {
      const peers = {};
      for (const name of peerNames) peers[name] = keep(await PEERS[name]());
      return peers;
    },
    /** Records a figure against the most that it may be, and the floor that was measured beside it. */
    target(what, value, most, unit = "×", floor = undefined) {
      targets.push({
        Target: what,
        "At most": figure(most) + unit,
        Measured: figure(value) + unit,
        Met: value <= most ? "yes" : "no",
        Floor: floor === undefined ? "" : figure(floor) + unit,
      });
    },
  };
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}.`);
console.log(`Times are in ms: the median of ${values.rounds} warm calls (quartiles); the first call.`);
for (const name of positionals.length > 0 ? positionals : sections) {
  const since = performance.now();
  try {
    const section = await import(`./sections/${name}.ts`);
    if (!section.onRequest || positionals.includes(name)) await section.default(newBench());
  } catch (error) {
    console.error(`The section ${name} failed.`, error);
    process.exitCode = 1;
  }
  await closeStarted();
  console.error(`The section ${name} took ${Math.round((performance.now() - since) / 1000)} s.`);
}
if (targets.length > 0) printTable("Targets", targets);
process.exit();
