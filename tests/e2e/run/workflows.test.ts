import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/isolate.ts";
import { all, byPage, click, fields, pick, random } from "../../support/stand-in.ts";
import { button, clicksOn, show, useRunner } from "./harness.ts";

const it = useRunner();

test("goals, described targets, keys, coordinates and named tabs, from a file as Notepad saves it", async () => {
  const help = it.site.page("<h1>Help pages</h1>");
  const board =
    it.site.page(`<canvas width="200" height="100" style="position:fixed;left:0;top:200px" onclick="${show("Canvas hit")}"></canvas>
    <a href="${help}" target="_blank">Help</a>`);
  const notes =
    it.site.page(`<label>Title <input></label><label>Tag <input></label>${button("Keep", show("Note kept"))}${button("Star", show("Starred"))}
    <script>onkeydown = ({ key }) => { if (key === "F2") ${show("Renaming")} }</script>`);
  const steps = [
    { action: "open", url: notes, tab: "notes" },
    { action: "goal", goal: "Keep a note", expect: { text: "Note kept" } },
    { action: "open", url: board, tab: "board" },
    { action: "click_at", x: 50, y: 250, expect: { text: "Canvas hit" } },
    { action: "click", target: "Help", opens: "help", expect: { url: help } },
    { action: "switch", tab: "notes" },
    { action: "enter", target: "Tag", value: "tag" },
    { action: "click", target: "the button that marks a favourite", expect: { text: "Starred" } },
    { action: "press", key: "F2", expect: { text: "Renaming" } },
    { action: "close", tab: "board" },
    { action: "verify", tab: "help", expect: { text: "Help pages" } },
  ];
  const file = join(scratch(), "plan.json");
  writeFileSync(file, `\ufeff${JSON.stringify({ steps }, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
  const keep = all(fields({ title: "Title", tag: "Title" }), click("Keep"));
  it.standIn.script = byPage([
    ["favourite", pick("Star")],
    ["Keep a note", keep],
  ]);
  const { code, json } = await it.browser.cli([
    "run",
    "--workflow",
    file,
    "--value",
    "title=Seeds",
    "--value",
    "tag=garden",
  ]);
  expect(json, json.reason).toMatchObject({
    status: "verified",
    usage: { requests: 3 },
    jobs: [{ completed: steps.length }],
  });
  expect([code, ...Object.keys(json.jobs[0].tabs)]).toEqual([0, "notes", "help"]);
  const page = await it.browser.pageAt(notes);
  expect(await page.locator("input").evaluateAll((inputs) => inputs.map(({ value }) => value))).toEqual([
    "Seeds",
    "garden",
  ]);
});

test("two goals that name one value each enter it", async () => {
  const form = () =>
    it.site.page(`<input aria-label="Town" oninput="echo.textContent = 'In ' + value"><p id="echo"></p>`);
  const visit = () => [
    { action: "open", url: form() },
    { action: "goal", goal: "Give the town", values: ["town"], expect: { text: "In {{town}}" } },
  ];
  const result = await it.run(fields({ town: "Town" }), {
    workflow: { steps: [...visit(), ...visit()] },
    values: { town: "Faro" },
  });
  expect(result).toMatchObject({ status: "verified", steps: [{ value: "town" }, { value: "town" }] });
});

test("a postcondition that fails stops it there, and a resumed run does not act twice", async () => {
  const page = await it.open(button("Go") + button("Then"));
  const steps = [
    { action: "click", target: "Go", expect: { text: "Arrived" }, wait_s: 0 },
    { action: "press", key: "Tab" },
  ];
  const first = await it.jev.run({ workflow: { steps } });
  expect(first).toMatchObject({
    status: "blocked",
    reason: expect.stringContaining("Step 1"),
    jobs: [{ completed: 0 }],
  });
  await page.evaluate(show("Arrived"));
  expect(await it.jev.run({ resume: first.run_id })).toMatchObject({
    status: "done_unverified",
    jobs: [{ completed: 2 }],
  });
  expect(await clicksOn(page)).toBe(1);
});

test("jobs run side by side under the limit, inline over MCP, and one that fails stops no other", async () => {
  const finish = it.site.page("<h1>Finish line</h1>");
  const race = (name, html) => ({
    name,
    steps: [
      { action: "open", url: it.site.page(html) },
      { action: "goal", goal: "Reach the finish", expect: { url: finish } },
    ],
  });
  const jobs = [
    race("lost", "<p>No way on</p>"),
    ...["a", "b", "c"].map((name) => race(name, `<a href="${finish}">Onward</a>`)),
  ];
  it.standIn.script = click("Onward");
  // The first request is answered only once a second is open beside it.
  it.standIn.delay = () => expect.poll(() => it.standIn.peak).toBeGreaterThan(1);
  const agent = await it.browser.mcp();
  const { text } = await agent.call("jev_browser_run", { workflow: { jobs, concurrency: 2 } });
  await agent.close();
  const result = JSON.parse(text.split("\n")[0]);
  expect(result.jobs.map(({ status }) => status)).toEqual(["blocked", "verified", "verified", "verified"]);
  expect(result).toMatchObject({ status: "blocked", reason: expect.stringContaining('Job "lost"') });
  expect(it.standIn.peak).toBe(2);
});

test("a malformed workflow is refused before its first step", async () => {
  const steps = [
    { action: "open", url: it.site.url("/never") },
    { action: "switch", tab: "typo" },
  ];
  const { code, json } = await it.browser.cli(["run", "--workflow", "-"], { input: JSON.stringify({ steps }) });
  expect([code, json.error.message]).toEqual([
    2,
    expect.stringContaining('workflow.steps[1].tab: no earlier step leaves a tab "typo" open'),
  ]);
  expect(it.site.requests).not.toContain("/never");
});

test("200 runs with random answers end within their budgets, and none is verified falsely", async () => {
  const [RUNS, TABS, STEPS] = [200, 12, 4];
  it.site.routes["/maze"] = `<p hidden>Found it</p><input aria-label="Hint" value="Found it"><label>Word <input></label>
    <select aria-label="Size"><option>S</option><option>Found it</option></select><a href="/maze?again">Again</a>
    ${button("Toggle", "more.hidden = !more.hidden")}<p id="more" hidden>More</p>${button("Grow", show("Grown"))}
    ${button("Win", `window.won = true; ${show("Found it")}`)}<a href="/end">End</a>`;
  it.site.routes["/end"] = `<a href="/maze">Back</a>${button("Grow", show("Grown"))}`;
  const scripts = Array.from({ length: RUNS }, (_, seed) => {
    // Most operations end a run at once, so two in three are made clicks, on a random target.
    const answer = random(seed);
    const coin = () => answer({ type: "noul" }) < 2 / 3;
    return (question) => (question.id === "operation" && coin() ? "CLICK" : answer(question));
  });
  it.standIn.script = (question, request) => scripts[/Seed (\d+)/.exec(request.text)[1]](question, request);
  const statuses = new Set();

  async function runInTab(first) {
    const start = it.site.url(`/maze?${first}-tab`);
    const { tab } = await it.jev.open({ url: start });
    const page = await it.browser.pageAt(start);
    for (let seed = first; seed < RUNS; seed += TABS) {
      await page.goto(start);
      const condition = seed % 2 ? { completion_text: "Found it" } : { completion_url: it.site.url("/end") };
      const seconds = seed % 7 ? 60 : 0.05;
      const budgets = { max_steps: STEPS, total_timeout_s: seconds };
      const result = await it.jev.run({
        tab,
        goal: `Seed ${seed}`,
        values: seed % 3 ? {} : { word: "Found it" },
        ...condition,
        ...budgets,
      });
      statuses.add(result.status);
      expect(result.steps.length).toBeLessThanOrEqual(STEPS);
      // An action under way gets one second more. The rest is room for a loaded machine's timers.
      expect(result.elapsed_ms).toBeLessThan((seconds + 1 + 5) * 1000);
      if (result.verified)
        expect(await page.evaluate(seed % 2 ? "window.won" : "location.pathname === '/end'"), `seed ${seed}`).toBe(
          true,
        );
    }
  }
  await Promise.all(Array.from({ length: TABS }, (_, first) => runInTab(first)));
  expect([...statuses]).toEqual(expect.arrayContaining(["verified", "blocked", "step_budget", "time_budget"]));
}, 240_000);

test("a value fills the URL of a step that navigates", async () => {
  const url = it.site.page("<script>document.write('Found ' + new URLSearchParams(location.search).get('q'))</script>");
  const steps = [
    { action: "open", url: it.site.page("<p>Start") },
    { action: "navigate", url: `${url}?q={{word}}`, expect: { text: "Found tea & milk" } },
  ];
  expect((await it.run(undefined, { workflow: { steps }, values: { word: "tea & milk" } })).status).toBe("verified");
});
