import assert from "node:assert/strict";
import { connect } from "../../../dist/index.js";
import { catalog } from "../../../packages/core/src/protocol/catalog.ts";
import { repositoryOf } from "../../support/repository.ts";
import { all, click, firstOffered, pick, startStandIn } from "../../support/stand-in.ts";
import { interfaces } from "../interfaces.ts";
import { printTable, timing } from "../report.ts";
import { inTurns } from "../timing.ts";

// Every method of the table through each interface. No other section uses these pages. The stand-in answers at once.

const PAGES = {
  small: {
    site: "flask",
    path: "/patterns/favicon.html",
    shows: "Adding a favicon",
    link: "Streaming Contents",
    leadsTo: "/patterns/streaming.html",
    query: "which mimetype to give the icon",
    answer: "image/vnd.microsoft.icon",
  },
  large: {
    site: "django",
    path: "/ref/settings.html",
    shows: "Core Settings",
    link: "next",
    leadsTo: "/ref/signals.html",
    query: "age of session cookies in seconds",
    answer: "1209600",
  },
};
const ASKS = [{ intent: "verify", claims: { c1: "It is documentation." } }];
const CANDIDATES = [
  { id: "save", description: "Save the draft", tool: "click", arguments: {} },
  { id: "leave", description: "Leave the editor", tool: "click", arguments: {} },
];
const SUPPLIED = { url: "https://example.com/", elements: [{ ref: "e1", role: "link", label: "next" }] };
const VERIFIED = '"status":"verified"';
const CHOOSING = { goal: "Keep my text", observation: "An editor", candidates: CANDIDATES };

/** A case is `[title, method, input or (call) => input, what the answer must hold]`. `call` is untimed. */
function pageCases({ shows, link, leadsTo, query, answer }, url, next) {
  const opened = (input) => async (call) => {
    await call("finish", {});
    const [, tab] = /tab\W+(\d+)/i.exec(await call("open", { url }));
    return typeof input === "function" ? input(tab, await call("observe", {})) : input;
  };
  const refIn = (table) =>
    table.startsWith("{")
      ? JSON.parse(table).elements.find(({ label }) => label === link).ref
      : new RegExp(`(\\w+) link "${link}"`).exec(table)[1];
  const route = { goal: "Open the next page", completion_url: next };
  return [
    ["open", "open", (call) => call("finish", {}).then(() => ({ url })), url],
    ["observe", "observe", opened({}), shows],
    ["observe, page", "observe", opened({ scope: "page" }), shows],
    ["observe, query", "observe", opened({ query: link }), link],
    ["decide", "decide", opened((tab) => ({ tab, goal: route.goal })), "CLICK"],
    ["act, scroll", "act", opened({ action: "scroll", direction: "down" }), "confirmed"],
    ["act, follow a link", "act", opened((_, table) => ({ action: "click", ref: refIn(table) })), leadsTo],
    ["run, one step", "run", opened({ ...route, save_as: "next-page", force: true }), VERIFIED],
    ["run, recipe", "run", opened({ recipe: "next-page" }), VERIFIED],
    ["read", "read", opened({}), shows],
    ["read, query", "read", opened({ query }), answer],
    ["ask", "ask", opened({ asks: ASKS }), "c1"],
    ["screenshot", "screenshot", opened({}), "tab"],
    ["claim", "claim", opened((tab) => ({ tab })), url],
    ["show", "show", opened({}), url],
    ["close", "close", opened({}), "losed"],
    ["finish", "finish", opened({}), "losed"],
  ];
}

function otherCases(url) {
  const withReceipt = async (call) => {
    await call("open", { url });
    await call("act", { action: "scroll", direction: "down", request_id: "once" }).catch(() => {});
    await call("finish", {});
    return { id: "once" };
  };
  const withRecipe = async (call) => {
    const route = { goal: "Open the next page", completion_text: "Streaming with Context" };
    await call("run", { ...route, url, save_as: "kept", force: true });
    await call("finish", {});
    return { name: "kept" };
  };
  return [
    ["status", {}, "ready"],
    ["tabs", (call) => call("open", { url }).then(() => ({})), url],
    ["choose", CHOOSING, "save"],
    ["step", CHOOSING, "save"],
    ["decide", { goal: "Open the next page", observation: SUPPLIED }, "CLICK"],
    ["validate", { choice_id: "save", candidates: CANDIDATES }, "save"],
    ["systemOne", { state: "A draft", questions: { q: { type: "noul", instructions: "Is it saved?" } } }, "answers"],
    ["receipt", withReceipt, "confirmed"],
    ["recipeShow", withRecipe, "steps"],
    ["recipeList", {}, "kept"],
    ["recipeRemove", withRecipe, "removed"],
    ["codeAsk", { paths: ["sum.ts"], asks: ASKS }, "c1"],
    ["codeAskFiles", { paths: ["*.ts"], asks: ASKS }, "sum.test.ts"],
    ["codeFindFiles", { goal: "Adds two numbers" }, "sum"],
    ["codeLocateInFile", { path: "sum.ts", goal: "Adds two numbers" }, "verdict"],
    ["codeCheckDiff", { check: "risk" }, '"checked":1'],
    ["codeSelectTests", {}, "sum.test.ts"],
  ].map((one) => [one[0], ...one]);
}

function changedRepository() {
  const { root, write } = repositoryOf({
    "package.json": '{"devDependencies":{"vitest":"4"}}',
    "sum.ts": "export function sum(a, b) {\n  return a + b;\n}\n",
    "sum.test.ts": 'import { test } from "vitest";\nimport { sum } from "./sum.ts";\ntest("adds", () => sum(1, 2));\n',
  });
  write({ "sum.ts": "export function sum(a, b) {\n  return a - b;\n}\n" });
  return root;
}

export default async function (bench) {
  const followLink = firstOffered(...Object.values(PAGES).map(({ link }) => click(link)));
  const jev = bench.keep(await startStandIn({ script: all(followLink, pick(/Save the draft/)) }));
  const { browser, agent } = await bench.jevtab({ provider: "jev", env: jev.env });
  const cwd = changedRepository();
  const before = {
    cwd: process.cwd(),
    env: { TYPESAFE_BASE_URL: process.env.TYPESAFE_BASE_URL, TYPESAFE_API_KEY: "" },
  };
  // The library takes its key and its repository from this process.
  const enter = (place) => Object.assign(process.env, place.env) && process.chdir(place.cwd);
  enter({ cwd, env: jev.env });
  bench.keep({ close: () => enter(before) });
  const ways = interfaces({
    agents: { browser: agent, code: bench.keep(await browser.mcp(["--tools", "code"], { cwd })) },
    library: connect({ profileId: browser.profileId, task: "library" }),
    cli: (words) => browser.cli(words, { cwd }),
  });
  const untimed = new Set(Object.keys(catalog));

  async function report(heading, cases) {
    const rows = [];
    for (const [title, name, input, holds] of cases) {
      untimed.delete(name);
      if (!bench.wants(`${heading}: ${title}`)) continue;
      const entrants = Object.entries(ways)
        .filter(([, way]) => way(name, {}))
        .map(([label, way]) => [
          label,
          {
            before: async () =>
              way(name, typeof input === "function" ? await input((...call) => way(...call)()) : input),
            run: (prepared) => prepared(),
            check: (answer) => assert(answer.includes(holds), `${title} lacks "${holds}": ${answer.slice(0, 200)}`),
          },
        ]);
      const results = await inTurns(Object.fromEntries(entrants), Math.min(bench.rounds, 3));
      if (Object.values(results).some(({ failed }) => failed)) process.exitCode = 1;
      rows.push({ Call: title, ...Object.fromEntries(Object.keys(ways).map((way) => [way, timing(results[way])])) });
    }
    printTable(heading, rows);
  }

  const urls = {};
  for (const [size, page] of Object.entries(PAGES)) {
    const site = await bench.site(page.site);
    urls[size] = site.url(page.path);
    await report(`A ${size} page, ${page.site}${page.path}`, pageCases(page, urls[size], site.url(page.leadsTo)));
  }
  await report("Other methods", otherCases(urls.small));
  assert.deepEqual([...untimed], [], "Every method must be timed.");
}
