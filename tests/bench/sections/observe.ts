import assert from "node:assert";
import { MAX_ITEMS } from "../../../packages/core/src/table/limits.ts";
import { BASELINE_PAGES } from "../../support/real-pages.ts";
import { bareToolIn, startRecorded } from "../floor.ts";
import { figure, kilobytes, printTable, timing } from "../report.ts";
import { inTurns, summarise } from "../timing.ts";

// One observation over MCP, each the first after a change. The peers describe the whole page, so Jevtab's page scope is
// timed with no row left out.

const LARGE = 6000;
/** Peers take seconds on a large page. */
const ROUNDS_WHEN_LARGE = 3;
const SCOPES = { viewport: {}, page: { scope: "page", max_items: MAX_ITEMS } };
/** To the worker, to the host and to the MCP server. */
const JSON_HOPS = 3;
const GROWTH = ["tabler/index.html", "node/all.html"];

/** Puts a new button in view, in place of the last one, and lets the browser draw it. */
const change = (label) => `new Promise((done) => {
  document.getElementById("bench")?.remove();
  document.body.insertAdjacentHTML("afterbegin", '<button id="bench" style="position: fixed; inset: auto 30px 30px auto; z-index: 9999">${label}</button>');
  requestAnimationFrame(() => setTimeout(() => done("drawn")));
})`;

function entrant(tool, name, options, isComplete = () => true) {
  const label = (round) => `Change ${round} for ${name}`;
  return {
    before: (round) => tool.evaluate(change(label(round))),
    run: () => tool.observe(options),
    check(table, round) {
      if (!table.includes(`button "${label(round)}"`)) throw new Error("The table does not show the change.");
      if (!isComplete(table)) throw new Error("The table is not complete.");
    },
  };
}

/** How long it takes to write a table's rows as JSON and read them again, on each hop before the MCP server's. */
function carryingMs(rows) {
  const start = performance.now();
  for (let hop = 0; hop < JSON_HOPS; hop++) assert.equal(JSON.parse(JSON.stringify(rows)).length, rows.length);
  return performance.now() - start;
}

/** The entrants that measure a scope's floors. The parts that keep their own time add it to `samples`. */
async function floorEntrants({ jevtab, bareTool, recorded }, scope, samples) {
  const rows = await recorded.record(scope, SCOPES[scope]);
  const bare = entrant({ ...jevtab, observe: () => bareTool("look", scope === "page") }, `bare ${scope}`);
  return {
    [`bare ${scope}`]: {
      ...bare,
      async check(table, round) {
        bare.check(table, round);
        samples.listeners.push(await bareTool("listenersMs", scope === "page"));
      },
    },
    [`replay ${scope}`]: {
      before: (round) => recorded.evaluate(change(`Replay ${round}`)),
      run: () => recorded.replayMs(scope),
      check(ms) {
        samples.answers.push(ms);
        samples.carrying.push(carryingMs(rows));
      },
    },
  };
}

async function timePage(bench, tools, url) {
  const { jevtab, bareTool, recorded, peers } = tools;
  await jevtab.open(url);
  await recorded.open(url);
  // A peer that cannot take a page in may still have loaded it. Its first observation tells.
  for (const [name, peer] of Object.entries(peers))
    await peer.open(url).catch(({ message }) => console.error(`${name} failed to open ${url}: ${message}`));
  const count = async (expression) => Number(await jevtab.evaluate(`${expression}.length`));
  const elements = await count("document.querySelectorAll('*')");
  const links = await count("[...document.links].filter((link) => link.checkVisibility({ visibilityProperty: true }))");
  // A few links are covered or off-canvas. Which ones is for `npm run oracle` to check.
  const hasAllLinks = (table) => table.match(/^e\d+ .* -> /gm).length >= 0.9 * links;
  const entrants = {
    viewport: entrant(jevtab, "viewport", SCOPES.viewport, (table) => table.match(/^e\d+ /gm).length > 5),
    ...Object.fromEntries(Object.entries(peers).map(([name, peer]) => [name, entrant(peer, name)])),
    page: entrant(jevtab, "page", SCOPES.page, hasAllLinks),
    roundTrip: {
      before: () => jevtab.evaluate(change("Round trip")),
      run: jevtab.roundTrip,
      check: (tabs) => assert(tabs.includes(url), "The tab is not listed."),
    },
  };
  await bareTool("choose", url);
  const samples = {};
  for (const scope of Object.keys(SCOPES)) {
    samples[scope] = { listeners: [], answers: [], carrying: [] };
    Object.assign(entrants, await floorEntrants(tools, scope, samples[scope]));
  }
  const rounds = elements < LARGE ? bench.rounds : Math.min(bench.rounds, ROUNDS_WHEN_LARGE);
  const results = await inTurns(entrants, rounds);
  const warm = (times) => summarise(times.slice(1)).median;
  const floorOf = (scope) => ({
    "Round trip": results.roundTrip.median,
    "Bare scan": results[`bare ${scope}`].median,
    Listeners: warm(samples[scope].listeners),
    Answers: warm(samples[scope].answers),
    Carrying: warm(samples[scope].carrying),
  });
  return { elements, results, floors: { viewport: floorOf("viewport"), page: floorOf("page") } };
}

export default async function (bench) {
  const jevtab = await bench.jevtab();
  const bareTool = await bareToolIn(bench, jevtab);
  const recorded = await startRecorded(bench);
  const peers = await bench.peers();
  const [times, sizes, against, viewportTimes] = [[], [], [], {}];
  for (const [site, path] of BASELINE_PAGES) {
    const name = site + path;
    if (!bench.wants(name)) continue;
    const { elements, results, floors } = await timePage(
      bench,
      { jevtab, bareTool, recorded, peers },
      (await bench.site(site)).url(path),
    );
    const fastest = Math.min(...Object.keys(peers).flatMap((peer) => results[peer].median ?? []));
    const tools = ["viewport", "page", ...Object.keys(peers)];
    const cells = (show) => Object.fromEntries(tools.map((tool) => [tool, show(results[tool])]));
    times.push({ Page: name, Elements: elements, ...cells(timing) });
    console.error(`Timed ${Object.values(times.at(-1)).join(" | ")}`);
    sizes.push({ Page: name, ...cells(kilobytes) });
    viewportTimes[name] = results.viewport.median;
    for (const [scope, parts] of Object.entries(floors)) {
      const ratio = results[scope].median / fastest;
      const [bare, floor] = [parts["Bare scan"], parts.Answers + parts.Carrying].map(
        (ms) => (parts["Round trip"] + parts.Listeners + ms) / fastest,
      );
      against.push({ Page: name, Scope: scope, "Jevtab ×": ratio, "Floor ×": floor, "Bare floor ×": bare, ...parts });
      const most = scope === "viewport" && elements >= LARGE ? 0.1 : 0.5;
      bench.target(`Observation, ${scope} scope, ${name}, against the fastest peer`, ratio, most, "×", floor);
    }
  }
  if (GROWTH.every((name) => name in viewportTimes)) {
    const [from, to] = GROWTH.map((name) => viewportTimes[name]);
    bench.target("Growth of a viewport observation from 3,000 to 120,000 elements", to / from, 3);
  }
  const fewer = `at most ${ROUNDS_WHEN_LARGE} warm calls from ${figure(LARGE)} elements`;
  printTable(`One observation, the first after a change (${fewer})`, times);
  printTable("Against the fastest peer, with the floors and their parts", against);
  printTable("Size of one observation, KB", sizes);
}
