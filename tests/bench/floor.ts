import { readFileSync } from "node:fs";
import { attach } from "./devtools.ts";
import { refFinder } from "./peers.ts";

// The floor is the least that a tool of Jevtab's shape could do: one round trip to the extension, where `bare-tool.js`
// does the work. Its rows skip every hop on the way back.

const BARE_TOOL = readFileSync(new URL("bare-tool.js", import.meta.url), "utf8");

/** Puts the bare tool in a browser's extension, and gives the function that calls it. */
export async function bareToolIn(bench, { browser }) {
  const worker = bench.keep(await attach(browser.ready.profile, "service_worker", "chrome-extension:"));
  await worker.evaluate(BARE_TOOL);
  return (name, ...given) => worker.evaluate(`bareTool.${name}(...${JSON.stringify(given)})`);
}

/** The floor as a tool, in a browser of its own and a tab that Jevtab does not work in. */
export async function startFloor(bench) {
  const jevtab = await bench.jevtab();
  const bare = await bareToolIn(bench, jevtab);
  await bare("choose", "about:");
  return {
    open: (url) => bare("open", url),
    evaluate: async (expression) => JSON.stringify(await bare("evaluate", expression)),
    observe: ({ scope } = {}) => jevtab.roundTrip().then(() => bare("look", scope === "page")),
    refOf: refFinder(/^(\d+) /),
    step: (ref) => jevtab.roundTrip().then(() => bare("step", Number(ref))),
  };
}
