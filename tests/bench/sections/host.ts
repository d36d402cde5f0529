import assert from "node:assert/strict";
import { residentMegabytes } from "../../support/faults.ts";
import { serveSite } from "../../support/site.ts";
import { click, startStandIn } from "../../support/stand-in.ts";
import { printTable } from "../report.ts";

const STEPS = 5000;
const PAGE = `<!doctype html><button onclick="count.textContent = 'Count ' + ++this.value + '.'" value="0">Add one</button><p id="count">`;

/** One host's memory over thousands of steps, of which every fifth is a run that asks the stand-in. */
export default async function (bench) {
  const site = bench.keep(await serveSite({ "/": PAGE }));
  const jev = bench.keep(await startStandIn({ script: click("Add one") }));
  const { browser } = await bench.jevtab({ provider: "jev", env: jev.env });
  await browser.jev.open({ url: site.url() });
  const [{ ref }] = (await browser.jev.observe()).elements;
  const sizes = {};
  for (let step = 1; step <= STEPS; step++) {
    const { observation } = await (step % 5 === 0
      ? browser.jev.run({ goal: "Add one", completion_text: `Count ${step}.` })
      : browser.jev.act({ action: "click", ref }));
    assert(step % 5 === 0 || observation.text.includes(`Count ${step}.`));
    if (step % 500 === 0) sizes[`${step} steps`] = residentMegabytes(browser.hostPid());
  }
  printTable("The host's resident memory, MB", [sizes]);
  const samples = Object.values(sizes);
  bench.target("Host memory, the most over 5,000 steps", Math.max(...samples), 100, " MB");
  bench.target("Host memory, step 5,000 against step 1,000", samples.at(-1) / samples[1], 1.1);
}
