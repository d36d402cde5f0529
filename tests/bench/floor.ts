import assert from "node:assert";
import { readFileSync } from "node:fs";
import { attach } from "./devtools.ts";
import { refFinder } from "./peers.ts";

// The bare floor is the least that a tool of Jevtab's shape could do: one round trip to the extension, where
// `bare-tool.js` does the work. Its rows skip every hop on the way back.

/** Evaluates a script of this folder in a browser's extension, and gives the function that calls what it defines. */
async function scriptIn(bench, { browser }, file, object) {
  const worker = bench.keep(await attach(browser.ready.profile, "service_worker", "chrome-extension:"));
  await worker.evaluate(readFileSync(new URL(file, import.meta.url), "utf8"));
  return (name, ...given) => worker.evaluate(`${object}.${name}(...${JSON.stringify(given)})`);
}

export function bareToolIn(bench, jevtab) {
  return scriptIn(bench, jevtab, "bare-tool.js", "bareTool");
}

/** A Jevtab whose questions to the browser are recorded, which makes it too slow to be timed itself. */
export async function startRecorded(bench) {
  const jevtab = await bench.jevtab();
  const recorder = await scriptIn(bench, jevtab, "recorder.js", "recording");
  const { jev } = jevtab.browser;
  let tab;
  return {
    evaluate: jevtab.evaluate,
    async open(url) {
      ({ tab } = await jev.finish().then(() => jev.open({ url })));
      // One more browser that draws an animation would slow the tools that are being timed.
      await jevtab.evaluate("document.getAnimations().forEach((animation) => animation.pause())");
    },
    /** Records an observation over MCP under a name, and gives its rows as they travel. */
    async record(name, options) {
      // This first observation also builds what later ones reuse.
      const { elements } = await jev.observe(options);
      await recorder("keep", "first");
      await jevtab.observe({ ...options, tab });
      assert((await recorder("keep", name)) > 0, "No question was recorded.");
      return elements.map(({ selector: _, ...row }) => row);
    },
    replayMs: (name) => recorder("replayMs", name),
  };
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
