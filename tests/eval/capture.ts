import "../support/isolate.ts";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startBrowser } from "../support/browser.ts";
import { serveSite } from "../support/site.ts";
import { CASES } from "./cases.ts";

// Observes the suite's pages in a real browser, and writes the suite that comes with `jevtab eval`:
//   node scripts/dev/run.mjs tests/eval/capture.ts

const site = await serveSite({}, { root: fileURLToPath(new URL("pages", import.meta.url)) });
const browser = await startBrowser();
const observations = [];
const cases = [];

for (const [name, lines] of Object.entries(CASES)) {
  await browser.jev.open({ url: site.url(`/${name}.html`) });
  const { url, title, text, scroll } = await browser.jev.observe();
  const { elements } = await browser.jev.observe({ scope: "page" });
  const refOf = (id) => {
    const found = elements.find(({ selector }) => selector === `#${id}`);
    if (!found) throw new Error(`The table of ${name} lacks #${id}.`);
    return found.ref;
  };
  for (const line of lines.trim().split("\n")) {
    const [kind, goal, ids] = line.split("|").map((cell) => cell.trim());
    const split = cases.length % 3 === 2 ? "untuned" : "tuning";
    cases.push(JSON.stringify({ goal, observation: name, targets: ids ? ids.split(" ").map(refOf) : [], kind, split }));
  }
  const rows = elements.map(({ selector, rect, ...row }) => JSON.stringify(row)).join(",\n");
  const head = JSON.stringify({ url, title, text, scroll }).slice(0, -1);
  observations.push(`"${name}": ${head},"elements":[\n${rows}]}`.replaceAll(site.origin, `https://${name}.example`));
}

writeFileSync(
  new URL("../../native-host/src/eval/suite.json", import.meta.url),
  `{"version": 1, "labels": "model-labelled",\n"cases": [\n${cases.join(",\n")}],\n"observations": {\n${observations.join(",\n")}}}\n`,
);
await browser.close();
site.close();
