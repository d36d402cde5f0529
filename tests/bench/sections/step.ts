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
    arrives: "Small. Fast",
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

function entrant(tool, url, { kind, role, label }) {
  return {
    async before(round) {
      if (round === 0 || kind === "Navigating") await tool.open(url);
      return tool.refOf(await tool.observe(), role, label);
    },
    run: (ref) => tool.step(ref),
    async check(answer, round) {
      const [probe, expected] =
        kind === "Navigating"
          ? [`location.href !== "${url}" ? "yes" : "no"`, "yes"]
          : [`document.querySelector("form [type=checkbox]").checked ? "yes" : "no"`, round % 2 === 0 ? "yes" : "no"];
      if (!new RegExp(`\\b${expected}\\b`).test((await tool.evaluate(probe)).split("Ran Playwright")[0])) {
        throw new Error("The click had no effect.");
      }
      if (!answer.includes(this.shows)) throw new Error(`The answer does not show "${this.shows}".`);
    },
  };
}

export default async function (bench) {
  const tools = { jevtab: await bench.jevtab(), ...(await bench.peers()) };
  const rows = [];
  for (const one of CASES) {
    const name = `${one.kind} step, ${one.site}${one.path}`;
    if (!bench.wants(name)) continue;
    const url = (await bench.site(one.site)).url(one.path);
    const entrants = Object.entries(tools).map(([tool, driven]) => [
      tool,
      { ...entrant(driven, url, one), shows: one.arrives ?? one.label },
    ]);
    const results = await inTurns(Object.fromEntries(entrants), bench.rounds);
    const ratio = results.jevtab.median / results["agent-browser"]?.median;
    const times = Object.entries(results).map(([tool, result]) => [tool, timing(result)]);
    rows.push({ Step: name, ...Object.fromEntries(times), "× agent-browser": figure(ratio) });
    bench.target(`${name}, against agent-browser`, ratio, one.most);
  }
  printTable("One step with its observation", rows);
}
