import { ROUTES, routeScript } from "../../support/routes.ts";
import { OTHER_VALUES, signupForm, signupScript, VALUES } from "../../support/signup-form.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { printTable } from "../report.ts";
import { summarise } from "../timing.ts";

const SIMULATED_JEV_MS = 300;
const PAGE_LOAD = `performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd`;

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

/**
 * Follows a route a step at a time, to read each page's own load time. A first run, which has nothing to do, makes
 * the start page's index. The indexing of later pages stays in the figure.
 */
async function timeOutsideJev(jevtab, start, job) {
  const { jev } = jevtab.browser;
  await jev.finish();
  await jev.run({ url: start, goal: job.goal, completion_url: start });
  let result = await jev.run({ ...job, max_steps: 1 });
  let loads = Number(await jevtab.evaluate(PAGE_LOAD));
  while (result.status === "step_budget") {
    result = await jev.run({ resume: result.run_id });
    loads += Number(await jevtab.evaluate(PAGE_LOAD));
  }
  const { steps, usage, elapsed_ms, timing } = verified(result);
  const outside = elapsed_ms - timing.decide_ms;
  const perStep = Math.max(0, outside - loads) / steps.length;
  return { steps: steps.length, requests: usage.requests, tokens: usage.input_tokens, outside, loads, perStep };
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
  const rows = [];
  for (const route of ROUTES.filter(({ site }) => bench.wants(site))) {
    const site = await bench.site(route.site);
    const [start, job] = [site.url("/index.html"), { goal: route.goal, completion_url: site.url(route.path) }];
    Object.assign(standIn, { script: routeScript(route), delay: 0 });
    const own = await medians(bench.rounds, () => timeOutsideJev(jevtab, start, job));
    standIn.delay = SIMULATED_JEV_MS;
    const whole = await medians(Math.min(bench.rounds, 3), async () => ({
      ms: verified(await timeJob(jevtab, start, job)).ms,
    }));
    const matched = await timeJob(local, start, job);
    bench.target(`${route.site} route: time a step outside Jev and page loads`, own.perStep, 30, " ms");
    rows.push({
      Route: route.site,
      Steps: own.steps,
      Requests: own.requests,
      Tokens: own.tokens,
      "Outside Jev": own.outside,
      "Of which page loads": own.loads,
      "The rest, a step": own.perStep,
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
