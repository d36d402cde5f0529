import { setTimeout as sleep } from "node:timers/promises";
import { BASELINE_PAGES } from "../../support/real-pages.ts";
import { byPage, click, startStandIn } from "../../support/stand-in.ts";
import { printTable } from "../report.ts";

// What a decision sends to Jev, and over how many connections.

/**
 * For each page: a goal, and jev-ultrafast's request in bytes at 1280×800. That tool is not run here. Its sizes were
 * measured once, on a reconstruction of its scan, and do not depend on the machine.
 */
const CASES = {
  "sqlite/index.html": ["Open the About page", 13_200],
  "tabler/sign-in.html": ["Sign in with GitHub", 7000],
  "tabler/form-elements.html": ["Turn on push notifications", 11_800],
  "tabler/index.html": ["Create a new report", 8100],
  "python/library/functions.html": ["Read about the sorted function", 24_600],
  "python/library/stdtypes.html": ["Read about string methods", 15_300],
  "python/genindex-all.html": ["Look up the zipfile module", 17_300],
  "node/all.html": ["Open the file system documentation", 11_700],
};
const IDLE_MS = 60_000;

/** Elements in view that are not among the request's options, nor a link with the address and label of one that is. */
function dropped(elements, { questions }) {
  const keys = new Set(Object.values(questions).flatMap(({ criteria }) => Object.keys(criteria ?? {})));
  const twin = ({ href, label }) => href && `${href} ${label.toLowerCase()}`;
  const offered = new Set(elements.filter(({ ref }) => keys.has(ref)).map(twin));
  const usable = elements.filter(({ operations }) => operations.some((name) => name !== "HOVER" && name !== "SCROLL"));
  return usable.filter((row) => !keys.has(row.ref) && !(twin(row) && offered.has(twin(row)))).length;
}

async function sizes(bench, jevtab, jev) {
  const rows = [];
  for (const [site, path] of BASELINE_PAGES.filter((page) => bench.wants(page.join("")))) {
    const [goal, peer] = CASES[site + path];
    const { jev: library } = jevtab.browser;
    await library.open({ url: (await bench.site(site)).url(path) });
    jev.reset();
    await library.decide({ goal });
    const { elements } = await library.observe();
    await library.finish();
    const [{ bytes, tokens, body }] = jev.requests;
    rows.push({
      Page: site + path,
      "In view": elements.length,
      "Off screen": body.state.elements.match(/" (\w+ )*offscreen/g)?.length ?? 0,
      Dropped: dropped(elements, body),
      Requests: jev.requests.length,
      Tokens: tokens,
      Bytes: bytes,
      "jev-ultrafast": peer,
      Ratio: bytes / peer,
    });
  }
  if (rows.length === 0) return;
  printTable("One decision's request", rows);
  const mean = Math.exp(rows.reduce((sum, row) => sum + Math.log(row.Ratio), 0) / rows.length);
  bench.target("Jev request bytes against jev-ultrafast's, geometric mean", mean, 0.5);
  bench.target(
    "Elements in view that a request leaves out",
    rows.reduce((sum, row) => sum + row.Dropped, 0),
    0,
    "",
  );
}

async function connections(bench, jevtab, jev) {
  const index = (await bench.site("sqlite")).url("/index.html");
  jev.script = byPage([
    [/index\.html/, click("Documentation")],
    [/docs\.html/, click("About")],
  ]);
  const run = async () => {
    const { status } = await jevtab.browser.jev.run({
      url: index,
      goal: "Open the docs, then About",
      completion_text: "Executive Summary",
    });
    if (status !== "verified") throw new Error(`The run ended as ${status}.`);
  };
  await run();
  bench.target("Connections to Jev, from launch to the end of a run", jev.connections, 1, "");
  await sleep(IDLE_MS);
  await run();
  bench.target("Connections to Jev, after 60 s idle and another run", jev.connections, 1, "");
}

export default async function (bench) {
  const jev = bench.keep(await startStandIn());
  const jevtab = await bench.jevtab({ provider: "jev", env: jev.env });
  await sizes(bench, jevtab, jev);
  if (bench.wants("connections")) await connections(bench, jevtab, jev);
}
