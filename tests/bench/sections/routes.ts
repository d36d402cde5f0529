import assert from "node:assert/strict";
import { ROUTES, routeScript } from "../../support/routes.ts";
import { OTHER_VALUES, signupForm, signupScript, VALUES } from "../../support/signup-form.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { startFloor } from "../floor.ts";
import { PAGE_LOAD_MS } from "../page-load.ts";
import { printTable } from "../report.ts";
import { summarise } from "../timing.ts";

/** The middle of the medians that Jev's users have published, 180 to 420 ms. */
const SIMULATED_JEV_MS = 300;

function verified(result) {
  if (!result.verified) throw new Error(`${result.status}: ${result.reason}`);
  return result;
}

/** The median of each figure that `measure` gives. */
async function medians(rounds, measure) {
  const samples = [];
  for (let round = 0; round < rounds; round++) samples.push(await measure());
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, summarise(samples.map((sample) => sample[key])).median]),
  );
}

/** The pages that a route passes through, from its start to its goal. */
async function pagesOf({ browser: { jev } }, start, job) {
  await jev.finish();
  const results = [await jev.run({ ...job, url: start, max_steps: 1 })];
  while (results.at(-1).status === "step_budget") results.push(await jev.run({ resume: results[0].run_id }));
  verified(results.at(-1));
  return [start, ...results.map(({ url }) => url)];
}

/** Jevtab takes each step as a run of its own, so that the page's load time can be read. One with nothing to do looks. */
function running(jevtab, goal) {
  const { jev } = jevtab.browser;
  return {
    evaluate: jevtab.evaluate,
    open: (url) => jev.finish().then(() => jev.open({ url })),
    look: async (here) => (await jev.run({ goal, completion_url: here })).timing.observe_ms,
    async follow(next) {
      const { elapsed_ms, timing } = verified(await jev.run({ goal, completion_url: next }));
      return elapsed_ms - timing.decide_ms - timing.observe_ms;
    },
  };
}

function bare(floor) {
  const timed = async (work, start = performance.now()) => work().then(() => performance.now() - start);
  return {
    ...floor,
    look: () => timed(floor.observe),
    async follow(next) {
      const link = (await floor.observe({ scope: "page" })).split("\n").find((row) => row.endsWith(` ${next}`));
      const ms = await timed(() => floor.step(link.split(" ", 1)[0]));
      assert.equal(JSON.parse(await floor.evaluate("location.href")), next);
      return ms;
    },
  };
}

/** A route's time for each step, without the pages' loads, and without the first indexing of the page it starts on. */
async function timeSteps(tool, [start, ...pages]) {
  await tool.open(start);
  await tool.look(start);
  let [whole, load] = [await tool.look(start), 0];
  for (const next of pages) {
    whole += await tool.follow(next);
    load += Number(await tool.evaluate(PAGE_LOAD_MS));
  }
  return { load: load / pages.length, perStep: (whole - load) / pages.length };
}

/** A whole job from a page that has just loaded, as its caller waits for it. */
async function timeJob({ browser: { jev } }, url, job) {
  await jev.finish();
  await jev.open({ url });
  const start = performance.now();
  const result = await jev.run(job);
  return { ...result, ms: performance.now() - start };
}

async function routes(bench, jevtab, local, standIn) {
  const floor = bare(await startFloor(bench));
  const rows = [];
  for (const route of ROUTES.filter(({ site }) => bench.wants(site))) {
    const site = await bench.site(route.site);
    const [start, job] = [site.url("/index.html"), { goal: route.goal, completion_url: site.url(route.path) }];
    Object.assign(standIn, { script: routeScript(route), delay: 0 });
    const pages = await pagesOf(jevtab, start, job);
    const own = await medians(bench.rounds, () => timeSteps(running(jevtab, job.goal), pages));
    const least = await medians(bench.rounds, () => timeSteps(floor, pages));
    standIn.delay = SIMULATED_JEV_MS;
    const whole = await medians(Math.min(bench.rounds, 3), async () => {
      const { steps, usage, timing, ms } = verified(await timeJob(jevtab, start, job));
      return { ...usage, steps: steps.length, outside: ms - timing.decide_ms, ms };
    });
    const matched = await timeJob(local, start, job);
    bench.target(`${route.site} route: time a step outside Jev and page loads`, own.perStep, 30, " ms", least.perStep);
    rows.push({
      Route: route.site,
      Steps: whole.steps,
      Requests: whole.requests,
      Tokens: whole.input_tokens,
      "A page's load": own.load,
      "A step without Jev and load": own.perStep,
      Floor: least.perStep,
      "Whole job outside Jev": whole.outside,
      [`Whole job, Jev simulated at ${SIMULATED_JEV_MS} ms`]: whole.ms,
      local: `${matched.status} after ${matched.steps.filter(({ executed }) => executed).length}, ${Math.round(matched.ms)} ms`,
    });
  }
  if (rows.length > 0) printTable("Routes, with the stand-in picking the right link whenever it is offered", rows);
}

async function form(bench, jevtab, standIn) {
  const url = bench.keep(await serveSite()).page(signupForm());
  const first = { goal: "Sign up", values: VALUES, completion_text: "Welcome aboard", save_as: "bench", force: true };
  Object.assign(standIn, { script: signupScript(), delay: SIMULATED_JEV_MS });
  const rows = [];
  for (const [name, job, most] of [
    ["Ten-field form", first, 2],
    ["Its recipe", { recipe: "bench", values: OTHER_VALUES }, 0],
  ]) {
    const row = await medians(bench.rounds, async () => {
      const { steps, usage, timing, elapsed_ms, ms } = verified(await timeJob(jevtab, url, job));
      return {
        Steps: steps.length,
        Requests: usage.requests,
        Tokens: usage.input_tokens,
        "Outside Jev, a step": (elapsed_ms - timing.decide_ms) / steps.length,
        [`Whole job, Jev simulated at ${SIMULATED_JEV_MS} ms`]: ms,
      };
    });
    bench.target(`${name}: requests`, row.Requests, most, "");
    bench.target(`${name}: time a step outside Jev`, row["Outside Jev, a step"], 30, " ms");
    rows.push({ Job: name, ...row });
  }
  printTable("A form and its recipe", rows);
}

export default async function (bench) {
  const standIn = bench.keep(await startStandIn());
  const jevtab = await bench.jevtab({ provider: "jev", env: standIn.env });
  await routes(bench, jevtab, await bench.jevtab(), standIn);
  if (bench.wants("form")) await form(bench, jevtab, standIn);
}
