import { startFloor } from "../floor.ts";
import { figure, printTable, timing } from "../report.ts";
import { inTurns } from "../timing.ts";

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

function entrant(tool, url, { kind, role, label, arrives = label }) {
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
    },
  };
}

export default async function (bench) {
  const tools = { jevtab: await bench.jevtab(), floor: await startFloor(bench), ...(await bench.peers()) };
  const rows = [];
  for (const one of CASES) {
    const name = `${one.kind} step, ${one.site}${one.path}`;
    if (!bench.wants(name)) continue;
    const url = (await bench.site(one.site)).url(one.path);
    const entrants = Object.entries(tools).map(([tool, driven]) => [tool, entrant(driven, url, one)]);
    const results = await inTurns(Object.fromEntries(entrants), 2 * bench.rounds + 1);
    const [ratio, floor] = [results.jevtab, results.floor].map(
      ({ median }) => median / results["agent-browser"]?.median,
    );
    const times = Object.entries(results).map(([tool, result]) => [tool, timing(result)]);
    rows.push({ Step: name, ...Object.fromEntries(times), "× agent-browser": figure(ratio), "Floor ×": figure(floor) });
    bench.target(`${name}, against agent-browser`, ratio, one.most, "×", floor);
  }
  printTable(`One step with its observation (${2 * bench.rounds + 1} warm calls)`, rows);
}
