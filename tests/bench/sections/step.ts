import { PAGE_LOAD_MS } from "../page-load.ts";
import { figure, printTable, timing } from "../report.ts";
import { inTurns, summarise } from "../timing.ts";

// One click and the look at the page that follows it, over MCP.

const CASES = [
  {
    kind: "In-page",
    most: 0.5,
    site: "tabler",
    path: "/sign-in.html",
    role: "checkbox",
    label: "Remember me on this device",
  },
  {
    kind: "In-page",
    most: 0.5,
    site: "tabler",
    path: "/sign-up.html",
    role: "checkbox",
    label: "Agree the terms and policy.",
  },
  {
    kind: "Navigating",
    most: 0.7,
    site: "sqlite",
    path: "/index.html",
    role: "link",
    label: "About",
    arrives: "Zero-configuration",
  },
  {
    kind: "Navigating",
    most: 0.7,
    site: "python",
    path: "/index.html",
    role: "link",
    label: "Tutorial",
    arrives: "Whetting Your Appetite",
  },
];

function entrant(tool, url, { kind, role, label, arrives = label }, afterwards) {
  return {
    async before(round) {
      if (round === 0 || kind === "Navigating") await tool.open(url);
      return tool.refOf(await tool.observe(), role, label);
    },
    async run(ref) {
      let answer = await tool.step(ref);
      // A tool that answers before the next page has come must look again, as its agent would.
      for (let looks = 0; looks < 20 && !answer.includes(arrives); looks++) answer = await tool.observe();
      return answer;
    },
    async check(answer, round) {
      const [probe, expected] =
        kind === "Navigating"
          ? [`location.href !== "${url}" ? "yes" : "no"`, "yes"]
          : [`document.querySelector("form [type=checkbox]").checked ? "yes" : "no"`, round % 2 === 0 ? "yes" : "no"];
      if (!new RegExp(`\\b${expected}\\b`).test((await tool.evaluate(probe)).split("Ran Playwright")[0])) {
        throw new Error("The click had no effect.");
      }
      if (!answer.includes(arrives)) throw new Error(`The answer does not show "${arrives}".`);
      await afterwards?.();
    },
  };
}

/** What no tool can save while it shows the page as it has become: the next page's load, or else one look. */
function floorOf(jevtab, { kind }, samples) {
  return async () => {
    const start = performance.now();
    if (kind === "Navigating") samples.push(Number(await jevtab.evaluate(PAGE_LOAD_MS)));
    else samples.push(await jevtab.observe().then(() => performance.now() - start));
  };
}

export default async function (bench) {
  const tools = { jevtab: await bench.jevtab(), ...(await bench.peers()) };
  const rows = [];
  for (const one of CASES) {
    const name = `${one.kind} step, ${one.site}${one.path}`;
    if (!bench.wants(name)) continue;
    const url = (await bench.site(one.site)).url(one.path);
    const floors = [];
    const entrants = Object.entries(tools).map(([tool, driven]) => [
      tool,
      entrant(driven, url, one, tool === "jevtab" ? floorOf(driven, one, floors) : undefined),
    ]);
    const results = await inTurns(Object.fromEntries(entrants), bench.rounds);
    const ratio = results.jevtab.median / results["agent-browser"]?.median;
    const times = Object.entries(results).map(([tool, result]) => [tool, timing(result)]);
    const floor = summarise(floors.slice(1)).median;
    rows.push({
      Step: name,
      ...Object.fromEntries(times),
      "× agent-browser": figure(ratio),
      "Floor: the page's load, or one look": floor,
      "Floor × agent-browser": figure(floor / results["agent-browser"]?.median),
    });
    bench.target(`${name}, against agent-browser`, ratio, one.most);
  }
  printTable("One step with its observation", rows);
}
