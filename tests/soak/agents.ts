import { connect } from "../../dist/index.js";
import { until } from "../support/browser.ts";
import { BUTTONS } from "./page.ts";

const RUN_BUDGET_S = 8;
/** A call's own deadline, and the time that it may take to say so. An action has 30 s at most, for a page load. */
const DEADLINES_MS = { run: (RUN_BUDGET_S + 2) * 1000, act: 32_000 };

// Each interface as `call(method, input)`, which gives the result or the failure, and never throws.

function overLibrary(browser, task) {
  const jevtab = connect({ profileId: browser.profileId, task });
  return { call: (method, input) => jevtab[method](input).catch((error) => error.toJSON()), close: jevtab.disconnect };
}

async function overMcp(browser) {
  const agent = await browser.mcp();
  const tools = {
    open: "jev_tabs",
    finish: "jev_tabs",
    observe: "jev_observe",
    act: "jev_act",
    run: "jev_browser_run",
  };
  async function call(method, input) {
    const { text, isError } = await agent.call(
      tools[method],
      tools[method] === "jev_tabs" ? { op: method, ...input } : input,
    );
    if (isError || method === "run") return JSON.parse(text.split("\n", 1)[0]);
    const elements = [...text.matchAll(/^(\w+) button "(.*?)"/gm)].map(([, ref, label]) => ({ ref, label }));
    return { status: "ok", elements, execution_state: /\b(confirmed|unconfirmed|not_started)\b/.exec(text)?.[1] };
  }
  return { call, close: agent.close };
}

/** An agent that presses the page's buttons in turn: directly, with a request id that it repeats, or by a run. */
export async function startAgent(browser, site, name, style) {
  const { call, close } = style === "mcp" ? await overMcp(browser) : overLibrary(browser, name);
  const steps = [];
  let table;

  async function timed(step, method, input) {
    const start = performance.now();
    const result = await call(method, input);
    step.overdue ||= performance.now() - start > DEADLINES_MS[method];
    step.outcomes.push({ ...result, observation: undefined });
    return result;
  }

  async function freshTable() {
    const seen = await call("observe", {});
    if (seen.elements?.length === BUTTONS) return seen.elements;
    await call("finish", {});
    await call("open", { url: site.url(`/?agent=${name}`) });
  }

  async function step() {
    table ??= await until(freshTable, 60_000);
    const step = { button: steps.length % BUTTONS, clicks: 0, outcomes: [] };
    steps.push(step);
    const label = `Item ${step.button}`;
    const click = { action: "click", ref: table.find((element) => element.label === label).ref };
    if (style === "receipts") click.request_id = `${name}-${steps.length}`;
    const run = {
      goal: `Press ${label}`,
      completion_text: `Pressed item ${step.button}.`,
      total_timeout_s: RUN_BUDGET_S,
      timeout_s: 2,
    };
    const runs = style === "runs" || (style === "mcp" && steps.length % 2 === 0);
    const { status } = await (runs ? timed(step, "run", run) : timed(step, "act", click));
    if (status !== "ok" && status !== "verified") table = await until(freshTable, 60_000);
    if (click.request_id && (status !== "ok" || steps.length % 5 === 0)) await timed(step, "act", click);
  }

  return { name, steps, step, close };
}
