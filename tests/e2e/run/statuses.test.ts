import { describe, expect, test } from "vitest";
import { failureOf } from "../../support/clients.ts";
import {
  all,
  byPage,
  click,
  firstOffered,
  inTurn,
  irreversible,
  operation,
  pick,
  typeInto,
  yes,
} from "../../support/stand-in.ts";
import { answerPrompt, changeSetting, switchOff, switchOn } from "../../support/views.ts";
import { button, clicksOn, show, useRunner } from "./harness.ts";

const it = useRunner({ launch: { unattended: false } });
const goal = "Get it done";
const job = { goal, completion_text: "All done" };
const GO = button("Go", show("All done"));
const STAGES = button("Next", `this.textContent = 'Last'; if (clicks == 2) ${show("All done")}`);
const stages = () => firstOffered(click("Next"), click("Last"));

describe("completion", () => {
  test("verified: every step field and the accounts", async () => {
    await it.open(GO);
    const progress = [];
    const result = await it.run(
      click("Go"),
      { ...job, guidance: "Avoid the footer" },
      { onProgress: (step) => progress.push(step) },
    );
    expect(result).toMatchObject({
      status: "verified",
      verified: true,
      provider: "jev",
      model: "jev-1.14.0",
      error: null,
    });
    expect(result.steps).toMatchObject([
      {
        step: 1,
        choice_id: expect.stringMatching(/^e\d+$/),
        executed: true,
        execution_state: "confirmed",
        page_changed: true,
      },
    ]);
    const [step] = result.steps;
    expect(step.confidence).toBeGreaterThan(0.9);
    expect(step.decision_ms).toBe(step.timing.decide_ms);
    expect(result.usage).toMatchObject({ requests: 1, input_tokens: it.standIn.requests[0].tokens });
    expect(result.usage.cost_usd).toBeGreaterThan(0);
    expect(Object.values(result.timing).reduce((sum, part) => sum + part)).toBeLessThanOrEqual(result.elapsed_ms + 1);
    expect(progress).toMatchObject([
      { step: 1, operation: "CLICK", label: "Go", confidence: step.confidence, ms: step.elapsed_ms },
    ]);
    expect(it.sent()).toContain("Avoid the footer");
  });

  test("text far below the fold counts", async () => {
    await it.open(`${GO}<div style="height: 9000px"></div>`);
    expect((await it.run(click("Go"), job)).status).toBe("verified");
  });

  test("done_unverified: hidden text and field values do not count, and DONE is no proof", async () => {
    await it.open(`<p hidden>All done</p><p style="position:absolute;left:-9999px">All done</p>
      <input aria-label="A" value="All done"><textarea aria-label="B">All done</textarea>`);
    expect(await it.run(operation("DONE"), job)).toMatchObject({ status: "done_unverified", verified: false });
    expect(await it.run(operation("DONE"), { goal })).toMatchObject({ status: "done_unverified" });
  });

  test("needs_input: text that is there from the start proves nothing, and nothing is saved", async () => {
    const page = await it.open(`<h1>Checkout</h1>${GO}`);
    const first = await it.run(click("Go"), { goal, completion_text: "Checkout", save_as: "early" });
    expect(first).toMatchObject({ status: "needs_input", steps: [], usage: { requests: 0 }, recipe: { saved: false } });
    expect((await it.jev.run({ resume: first.run_id })).status).toBe("needs_input");
    expect((await it.jev.recipeList()).recipes).toEqual([]);
    expect((await it.jev.run({ resume: first.run_id, completion_text: "All done" })).status).toBe("verified");
    expect((await it.jev.run({ resume: first.run_id })).status).toBe("verified");
    expect(await clicksOn(page)).toBe(1);
  });

  test("a URL must match exactly, and text must hold with it", async () => {
    const page = await it.open(`<a href="#one">One</a> <a href="#one-more">More</a>`);
    const completion_url = `${page.url()}#one`;
    expect((await it.run(click("More"), { goal, completion_url, max_steps: 1 })).status).toBe("step_budget");
    expect((await it.run(click("One"), { ...job, completion_url, max_steps: 1 })).status).toBe("step_budget");
    expect(await it.jev.run({ goal, completion_url })).toMatchObject({ status: "verified", steps: [] });
  });

  test("assessment_uncertain and assessment_failed withhold a success", async () => {
    await it.open(GO);
    const unsure = await it.run(all(click("Go"), yes(0.4)), { ...job, assess: true });
    expect(unsure).toMatchObject({ status: "assessment_uncertain", verified: false, assessment: 0.4 });
    it.standIn.fail("not_json");
    expect(await it.jev.run({ resume: unsure.run_id })).toMatchObject({
      status: "assessment_failed",
      error: "invalid_response",
    });
    expect(await it.run(yes(0.95), { resume: unsure.run_id })).toMatchObject({ status: "verified", assessment: 0.95 });
  });
});

describe("decisions that are not carried out", () => {
  test("abstained hands back the table and the candidates, and resumes with guidance", async () => {
    const page = await it.open(GO + button("Stay"));
    const result = await it.run(click("Go", { p: 0.6 }), job);
    expect(result).toMatchObject({ status: "abstained", steps: [{ executed: false, execution_state: "not_started" }] });
    expect(result.candidates[0]).toMatchObject({
      label: "Go",
      probability: 0.6,
      ref: result.observation.elements[0].ref,
    });
    expect(await clicksOn(page)).toBe(0);
    const resumed = await it.run(byPage([["the left one", click("Go")]]), {
      resume: result.run_id,
      guidance: "the left one",
    });
    expect(resumed).toMatchObject({ status: "verified", run_id: result.run_id, usage: { requests: 2 } });
  });

  test("a caller can raise the threshold, and cannot lower the user's", async () => {
    await it.open(GO);
    expect((await it.run(click("Go", { p: 0.9 }), { ...job, min_confidence: 0.95 })).status).toBe("abstained");
    expect((await it.run(click("Go", { p: 0.6 }), { ...job, min_confidence: 0 })).status).toBe("abstained");
  });

  test("blocked, invalid_choice, and needs_input for a field with no value", async () => {
    await it.open(`<label>Coupon <input></label>${GO}`);
    expect((await it.run(operation("BLOCKED"), job)).status).toBe("blocked");
    it.standIn.fail("not_offered");
    expect(await it.run(click("Go"), job)).toMatchObject({ status: "invalid_choice", steps: [] });
    expect(await it.run(typeInto("Coupon"), job)).toMatchObject({
      status: "needs_input",
      fields: [{ label: "Coupon" }],
    });
  });

  test.each([
    ["hang", "timeout"],
    ["not_json", "invalid_response"],
    ["rate_limit", "rate_limit"],
    ["bad_request", "invalid_request"],
    ["server_error", "unavailable"],
    ["wrong_key", "authentication"],
  ])("provider_error: %s", async (fault, error) => {
    await it.open(GO);
    it.standIn.fail(fault, 3);
    const timeout = fault === "hang" ? ["--timeout-s", "0.3"] : [];
    const { code, json } = await it.browser.cli(["run", "--goal", goal, ...timeout]);
    expect([code, json.status, json.error]).toEqual([3, "provider_error", error]);
  });
});

describe("waiting and staleness", () => {
  const CLOCK = `<p id="clock">Time 0</p><script>setInterval(() => (clock.textContent = "Time " + Date.now()), 40)</script>`;

  test("a slow menu is opened once, whatever a clock does meanwhile", async () => {
    const menu = `<div id="menu" hidden>${GO}</div>`;
    const page = await it.open(CLOCK + button("Menu", "setTimeout(() => (menu.hidden = !menu.hidden), 1500)") + menu);
    const result = await it.run(firstOffered(click("Go"), click("Menu")), job);
    expect(result).toMatchObject({ status: "verified", usage: { requests: 2 } });
    expect(await clicksOn(page)).toBe(2);
  });

  test("no_progress: a move of focus and a clock are no change", async () => {
    const page = await it.open(CLOCK + button("Dead"));
    it.standIn.delay = 150;
    const result = await it.run(click("Dead"), job);
    expect(result).toMatchObject({ status: "no_progress", steps: [{ executed: true, page_changed: false }] });
    expect(await clicksOn(page)).toBe(1);
  });

  test("a counter that the action moves is a change", async () => {
    await it.open(`<p id="n">0 items</p>${button("Add", "n.textContent = clicks + ' items'")}`);
    const result = await it.run(click("Add"), { goal, completion_text: "3 items" });
    expect(result).toMatchObject({ status: "verified", steps: Array(3).fill({ page_changed: true }) });
  });

  test("a button that is still at work costs no request", async () => {
    await it.open(
      button("Go", `this.disabled = true; this.textContent = 'Working'; setTimeout(() => ${show("All done")}, 500)`),
    );
    expect(await it.run(click("Go"), job)).toMatchObject({ status: "verified", usage: { requests: 1 } });
  });

  test("loop_detected", async () => {
    const page = await it.open(`${button("Toggle", "more.hidden = !more.hidden")}<p id="more" hidden>More</p>`);
    expect((await it.run(click("Toggle"), job)).status).toBe("loop_detected");
    expect(await clicksOn(page)).toBe(2);
  });

  test("stale_observation: the target's row changes during every decision", async () => {
    const page = await it.open(`<table><tr><td>Lot 7</td><td id="bid">10</td><td>${button("Watch")}</td></tr></table>`);
    it.standIn.delay = () => page.evaluate("bid.textContent += '0'; new Promise((done) => setTimeout(done, 60))");
    expect((await it.run(click("Watch"), job)).status).toBe("stale_observation");
    expect(await clicksOn(page)).toBe(0);
  });

  test("a question that the decider turns down is dismissed", async () => {
    const page = await it.open(button("Go", `if (!confirm('Show the rest?')) ${show("All done")}`));
    page.on("dialog", () => {});
    expect((await it.run(all(click("Go"), pick("dismiss")), job)).status).toBe("verified");
  });

  test("a dialog is answered as a step", async () => {
    await it
      .open(button("Go", `alert('Hello'); if (confirm('Show the rest?')) ${show("All done")}`))
      .then((page) => page.on("dialog", () => {}));
    const { status, steps } = await it.run(all(click("Go"), pick("accept")), job);
    expect([status, ...steps.map(({ operation }) => operation)]).toEqual(["verified", "CLICK", "ACCEPT", "ACCEPT"]);
  });
});

describe("budgets and hand-back", () => {
  test("step_budget, resumed without repeating a step", async () => {
    const page = await it.open(STAGES);
    const first = await it.run(stages(), { ...job, max_steps: 1 });
    expect(first).toMatchObject({ status: "step_budget", usage: { requests: 1 } });
    expect((await it.jev.run({ resume: first.run_id })).steps.map(({ label }) => label)).toEqual(["Next", "Last"]);
    expect(await clicksOn(page)).toBe(2);
  });

  test.each([
    ["time_budget", { total_timeout_s: 0.5 }, { total_timeout_s: 60 }],
    ["paused", { pause_after_s: 0.5 }, { pause_after_s: 60 }],
  ])("%s cuts a decision short", async (status, limit, more) => {
    await it.open(GO);
    it.standIn.fail("hang");
    const first = await it.run(click("Go"), { ...job, ...limit });
    expect(first).toMatchObject({ status, steps: [] });
    it.standIn.reset();
    expect((await it.run(click("Go"), { resume: first.run_id, ...more })).status).toBe("verified");
  });

  test("execution_uncertain: an action that is cut off is not repeated", async () => {
    const { promise: released, resolve: release } = promiseParts();
    it.site.routes["/slow"] = (_, response) => void released.then(() => response.end());
    const block = "const call = new XMLHttpRequest(); call.open('GET', '/slow', false); call.send()";
    const page = await it.open(button("Go", `${block}; ${show("All done")}`));
    const first = await it.run(click("Go"), { ...job, total_timeout_s: 4 });
    release();
    expect(first).toMatchObject({ status: "execution_uncertain", steps: [{ execution_state: "unconfirmed" }] });
    await page.getByText("All done").waitFor();
    expect((await it.jev.run({ resume: first.run_id, total_timeout_s: 60 })).status).toBe("verified");
    expect(await clicksOn(page)).toBe(1);
  });

  test("a cancelled run does nothing more", async () => {
    const page = await it.open(GO);
    const cancel = new AbortController();
    it.standIn.delay = () => new Promise(() => cancel.abort());
    expect((await failureOf(it.run(click("Go"), job, { signal: cancel.signal }))).error.code).toBe("cancelled");
    await expect.poll(() => it.standIn.open).toBe(0);
    expect(await clicksOn(page)).toBe(0);
  });

  test("a call that cannot start is an error", async () => {
    const codeOf = async (input) => (await failureOf(it.jev.run(input))).error.code;
    expect(await codeOf(job)).toBe("no_tab");
    expect(await codeOf({ ...job, target_id: 999999 })).toBe("unknown_tab");
    expect(await codeOf({ resume: "run-0" })).toBe("not_found");
    for (const input of [{}, { goal: " " }, { goal, recipe: "a" }, { goal, save_as: "a" }, { ...job, max_steps: 0 }])
      expect(await codeOf(input)).toBe("bad_input");
  });
});

describe("action rules", () => {
  const PAGE = `<label>Code <input></label>${GO}${button("Other")}${button("Twin")}${button("Twin")}`;
  const rule = (name, action = "click", more = {}) => ({
    role: action === "click" ? "button" : "textbox",
    name,
    action,
    ...more,
  });

  test("only rules with one match are offered, and a rule's text is not sent", async () => {
    const page = await it.open(PAGE);
    const action_rules = [
      rule("Code", "focus"),
      rule("Code", "fill", { value: "K-4711" }),
      rule("Go"),
      rule("Twin"),
      rule("Absent"),
    ];
    const result = await it.run(inTurn(pick(/^focus/), pick(/^fill/), pick(/^click/)), { ...job, action_rules });
    expect([result.status, ...result.steps.map(({ operation }) => operation)]).toEqual([
      "verified",
      "FOCUS",
      "TYPE_TEXT",
      "CLICK",
    ]);
    expect(Object.keys(it.standIn.requests[0].body.questions.pick.criteria)).toEqual([
      "rule1",
      "rule2",
      "rule3",
      "abstain",
    ]);
    expect(await page.locator("input").inputValue()).toBe("K-4711");
    expect(it.sent()).not.toContain("K-4711");
  });

  test("needs_input when none has a unique match", async () => {
    await it.open(PAGE);
    expect(await it.run(pick(/./), { ...job, action_rules: [rule("Twin")] })).toMatchObject({
      status: "needs_input",
      usage: { requests: 0 },
    });
  });
});

describe("the user", () => {
  test("needs_approval: the resumed run takes the step once, and its replay asks again", async () => {
    const page = await it.open(GO);
    const first = await it.run(all(click("Go"), irreversible(0.6)), { ...job, save_as: "asks" });
    expect(first).toMatchObject({ status: "needs_approval", steps: [{ executed: false }] });
    await answerPrompt(it.browser, "approve");
    expect(await clicksOn(page)).toBe(0);
    const resumed = await it.jev.run({ resume: first.run_id });
    expect(resumed).toMatchObject({ status: "verified", usage: { requests: 1 }, recipe: { saved: true } });
    expect(await clicksOn(page)).toBe(1);

    for (const html of [GO, button("Proceed", show("All done"))]) {
      const again = await it.open(html);
      const [replay] = await Promise.all([
        it.run(click("Proceed"), { recipe: "asks" }),
        answerPrompt(it.browser, "refuse"),
      ]);
      expect(replay).toMatchObject({ status: "stopped", code: "refused" });
      expect(await clicksOn(again)).toBe(0);
    }
  });

  test("a threshold raised during a decision prevents the action", async () => {
    const page = await it.open(GO);
    it.standIn.delay = ({ body }) => body.questions.operation && changeSetting(it.browser, "min_confidence", 0.95);
    expect((await it.run(click("Go", { p: 0.9 }), job)).status).toBe("abstained");
    expect(await clicksOn(page)).toBe(0);
  });

  test("stopped: OFF during a decision", async () => {
    const page = await it.open(GO);
    let switching;
    it.standIn.delay = () => {
      switching = switchOff(it.browser);
      return switching;
    };
    expect(await it.run(click("Go"), job)).toMatchObject({ status: "stopped", code: "off" });
    await switching;
    expect(await clicksOn(page)).toBe(0);
    expect((await it.browser.cli(["run", "--goal", goal])).code).toBe(4);
    it.standIn.reset();
    await switchOn(it.browser);
  });
});

function promiseParts() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
