import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { failureOf } from "../../support/clients.ts";
import { startKeyring } from "../../support/keyring.ts";
import { OTHER_VALUES, signupForm, signupScript, VALUES } from "../../support/signup-form.ts";
import { serveSite } from "../../support/site.ts";
import { all, click, fields, inTurn, pick, pressEnter, typeInto } from "../../support/stand-in.ts";
import { button, clicksOn, show, useRunner } from "./harness.ts";

let keyring;
beforeAll(async () => {
  keyring = await startKeyring();
});
afterAll(() => keyring.close());

const it = useRunner({ env: () => keyring.env });
const goal = "Sign up";
const got = (page) => page.evaluate(() => window.got);
const form = (html, done = "All done") =>
  `<form onsubmit="window.got = Object.fromEntries(new FormData(this)); ${show(done)}; return false">${html}<button>Continue</button></form>`;
const job = { goal, completion_text: "All done" };

describe("a ten-field form and its recipe", () => {
  const stored = async () => readFileSync((await it.jev.recipeShow({ name: "signup" })).path, "utf8");
  const texts = Object.values(VALUES).flatMap((text) => (text === "yes" ? [] : text.split("\n")));

  test("takes two requests, and no value's text is sent or saved", async () => {
    const page = await it.open(signupForm());
    const input = { goal, values: VALUES, completion_text: `Welcome aboard, ${VALUES.first_name}`, save_as: "SignUp" };
    const result = await it.run(signupScript(), input);
    expect(result, result.reason).toMatchObject({ status: "verified", recipe: { name: "signup", saved: true } });
    expect(await got(page)).toEqual(VALUES);
    expect(it.standIn.requests).toHaveLength(2);
    expect(it.standIn.requests[1].raw).toContain("{{notes}}");
    const recipe = await stored();
    for (const text of texts) expect(it.sent() + recipe).not.toContain(text);
    expect(JSON.parse(recipe).steps.at(-1)).toMatchObject({
      action: "click",
      target: { role: "button", name: "Continue" },
      origin: it.site.origin,
      approval: expect.any(Boolean),
    });
  });

  test.each(["", "v2"])("replays with new values and no request (skin: %j)", async (skin) => {
    const page = await it.open(signupForm({ skin }));
    const result = await it.run(undefined, { recipe: "signup", values: OTHER_VALUES });
    expect(result, result.reason).toMatchObject({ status: "verified", recipe: { saved: false, repaired: false } });
    expect(await got(page)).toEqual(OTHER_VALUES);
    expect(it.standIn.requests).toEqual([]);
  });

  test("a task with no tab starts where the recipe began", async () => {
    expect((await it.jev.run({ recipe: "signup", values: OTHER_VALUES })).status).toBe("verified");
  });

  test("a stop in the middle of the form hands back the table as it is", async () => {
    await it.open(signupForm());
    const { status, observation } = await it.jev.run({ recipe: "signup", values: VALUES, max_steps: 1 });
    expect([status, observation.elements[0].value]).toEqual(["step_budget", VALUES.first_name]);
  });

  test("a missing value stops it before anything runs, and names the field", async () => {
    await it.open(signupForm());
    const { city, ...values } = VALUES;
    const first = await it.jev.run({ recipe: "signup", values });
    expect(first).toMatchObject({ status: "needs_input", steps: [], fields: [{ label: "City", value: "city" }] });
    expect((await it.jev.run({ resume: first.run_id, values: { city } })).status).toBe("verified");
  });

  test("stops on another origin, unless the caller names it", async () => {
    const other = await serveSite();
    const first = await it.jev.run({ recipe: "signup", values: VALUES, url: other.page(signupForm()) });
    expect(first).toMatchObject({ status: "blocked", steps: [], fix: expect.stringContaining(other.origin) });
    expect((await it.jev.run({ resume: first.run_id, origins: [other.origin] })).status).toBe("verified");
    other.close();
  });

  test("a repair that does not verify is not saved", async () => {
    const before = await stored();
    await it.open(signupForm({ submit: "Join" }));
    const result = await it.run(undefined, { recipe: "signup", values: VALUES });
    expect(result).toMatchObject({ verified: false, recipe: { saved: false } });
    expect(await stored()).toBe(before);
  });

  test("repairs itself when the button is renamed", async () => {
    for (const requests of [1, 0]) {
      const page = await it.open(signupForm({ submit: "Join" }));
      const result = await it.run(click("Join"), { recipe: "signup", values: OTHER_VALUES });
      expect(result).toMatchObject({ status: "verified", usage: { requests }, recipe: { saved: requests > 0 } });
      expect(await got(page)).toEqual(OTHER_VALUES);
    }
  });

  test("is listed, shown, kept from being replaced, and removed", async () => {
    const { cli } = it.browser;
    expect((await cli(["recipe", "list"])).json.recipes).toEqual([
      { name: "signup", goal, steps: 11, values: expect.arrayContaining(Object.keys(VALUES)) },
    ]);
    expect((await cli(["recipe", "show", "signup"])).json.recipe.completion).toEqual({
      text: "Welcome aboard, {{first_name}}",
    });
    const unknown = await cli(["run", "--recipe", "sign-up"]);
    expect([unknown.code, unknown.json.error.message]).toEqual([2, expect.stringContaining("Saved: signup.")]);

    const page = await it.open(button("Go", show("All done")));
    expect((await failureOf(it.run(click("Go"), { ...job, save_as: "signup" }))).error.code).toBe("already_exists");
    expect(await clicksOn(page)).toBe(0);
    expect((await it.jev.run({ ...job, save_as: "signup", force: true })).recipe.saved).toBe(true);

    const { path } = await it.jev.recipeShow({ name: "signup" });
    writeFileSync(path, (await stored()).replace('"click"', '"clack"'));
    expect((await failureOf(it.jev.run({ recipe: "signup" }))).error.message).toContain("steps[0].action");
    expect((await cli(["recipe", "remove", "signup"])).code).toBe(0);
    expect((await it.jev.recipeList()).recipes).toEqual([]);
  });
});

describe("replays", () => {
  const rows = (...names) =>
    `<table>${names.map((name) => `<tr><td>${name}</td><td>${button("Open", `window.got = '${name}'; ${show("All done")}`)}</td></tr>`).join("")}</table>`;

  test("a twin is found by its row, and never taken for another", async () => {
    await it.open(rows("Alder", "Birch", "Cedar"));
    await it.run(click(/Birch/), { ...job, save_as: "twin" });
    const page = await it.open(rows("Birch", "Cedar", "Dogwood"));
    expect(await it.run(undefined, { recipe: "twin" })).toMatchObject({ status: "verified", usage: { requests: 0 } });
    expect(await got(page)).toBe("Birch");
    const without = await it.open(rows("Cedar"));
    expect((await it.run(undefined, { recipe: "twin" })).verified).toBe(false);
    expect(await clicksOn(without)).toBe(0);
  });

  test("a value that only the first page's URL holds is asked for before that page is opened", async () => {
    const url = it.site.page(button("Go", show("All done")));
    await it.run(all(fields({}), click("Go")), {
      ...job,
      url: `${url}?q=birch`,
      values: { tree: "birch" },
      save_as: "start",
    });
    await it.jev.finish();
    const asked = await it.run(undefined, { recipe: "start" });
    expect(asked).toMatchObject({ status: "needs_input", reason: expect.stringContaining('"tree"') });
    const done = await it.run(undefined, { recipe: "start", values: { tree: "cedar" } });
    expect(done).toMatchObject({ status: "verified", url: `${url}?q=cedar` });
  });

  test("a last step that is answered late is waited for, and a new banner is got past", async () => {
    const late = button("Go", `${show("Working")}; setTimeout(() => ${show("All done")}, window.delay ?? 0)`);
    await it.open(late);
    await it.run(click("Go"), { ...job, save_as: "late" });
    const banner = `<div style="position:fixed;inset:0;background:#fff">${button("Got it", "this.parentNode.remove()")}</div>`;
    await it.open(`${late}<script>delay = 800</script>`);
    expect(await it.run(undefined, { recipe: "late" })).toMatchObject({ status: "verified", usage: { requests: 0 } });
    await it.open(late + banner);
    const { status, steps } = await it.run(click("Got it"), { recipe: "late" });
    expect([status, ...steps.map(({ label }) => label)]).toEqual(["verified", "Got it", "Go"]);
  });
});

describe("values", () => {
  test("wait for a later page of a wizard, whose echo of them is masked", async () => {
    it.site.routes["/two"] =
      `<p id="echo"></p><script>echo.textContent = "For " + new URLSearchParams(location.search).get("who")</script>${form(`<label>Town <input name="town"></label>`)}`;
    const page = await it.open(
      `<form action="/two"><label>Name <input name="who"></label><button>Continue</button></form>`,
    );
    const values = { town: "Évora", name: "Ada King", spare: "unused" };
    const result = await it.run(all(fields({ name: "Name", town: "Town" }), click("Continue")), { ...job, values });
    expect(result).toMatchObject({ status: "verified", usage: { requests: 4 }, unused_values: ["spare"] });
    expect(await got(page)).toEqual({ town: "Évora" });
    expect(it.sent()).toContain("For {{name}}");
    expect(it.sent()).not.toMatch(/Ada|Évora/);
  });

  test("a combobox's suggestion is picked, and options that follow another field are waited for", async () => {
    const page = await it.open(`${form(`
      <label>Airport <input role="combobox" aria-autocomplete="list" aria-controls="list" id="box"></label>
      <input type="hidden" name="code" id="code"><ul role="listbox" id="list"></ul>
      <label>Land <select name="land" id="land"><option></option><option>Chile</option></select></label>
      <label>Region <select name="region" id="region"><option></option></select></label>`)}
      <script>
        box.oninput = () => setTimeout(() => (list.innerHTML = '<li role="option">Porto Alegre</li><li role="option">Porto</li>'), 300);
        list.onclick = ({ target }) => { code.value = target.textContent; list.innerHTML = ""; };
        land.onchange = () => setTimeout(() => region.append(new Option("Maule"), new Option("Aysén")), 300);
      </script>`);
    const script = all(fields({ airport: "Airport", land: "Land", region: "Region" }), click("Continue"));
    const result = await it.run(script, { ...job, values: { airport: "porto", land: "chile", region: "Aysen" } });
    expect(result, result.reason).toMatchObject({ status: "verified", usage: { requests: 2 } });
    expect(await got(page)).toEqual({ code: "Porto", land: "Chile", region: "Aysén" });
  });

  test("text that matches no option is sent to choose one, or handed back with the options", async () => {
    const html = form(
      `<label>Country <select name="c"><option></option><option>United States</option><option>Uruguay</option></select></label>`,
    );
    const page = await it.open(html);
    const script = all(fields({ country: "Country" }), click("Continue"));
    const first = await it.run(script, { ...job, values: { country: "Atlantis" } });
    expect(first).toMatchObject({ status: "needs_input", reason: expect.stringContaining('"Uruguay"') });
    const second = await it.run(all(script, pick("United States")), {
      resume: first.run_id,
      values: { country: "USA" },
    });
    expect(second.status).toBe("verified");
    expect(await got(page)).toEqual({ c: "United States" });
  });

  test("checkboxes are ticked by name", async () => {
    const box = (name) => `<label><input type="checkbox" name="${name}">${name}</label>`;
    const page = await it.open(
      form(`<fieldset><legend>Extras</legend>${["Olives", "Basil", "Capers"].map(box).join("")}</fieldset>`),
    );
    await it.run(all(fields({ extras: "Basil" }), click("Continue")), { ...job, values: { extras: "Capers, olives" } });
    expect(await got(page)).toEqual({ Olives: "on", Capers: "on" });
  });

  test.each([
    ["the browser's own", `<label>Email <input type="email" name="email"></label>`, /@/],
    [
      "the page's",
      `<label>Email <input name="email" id="email" aria-errormessage="why"></label><p id="why"></p><script>
        addEventListener("submit", (event) => { if (email.value.includes("@")) return;
          event.preventDefault(); event.stopPropagation(); email.ariaInvalid = "true"; why.textContent = "Use a work address"; }, true)</script>`,
      /Use a work address/,
    ],
  ])("a validation message comes back: %s", async (_, html, message) => {
    const page = await it.open(form(`<label>Name <input name="name"></label>${html}`));
    const first = await it.run(all(fields({ email: "Email", name: "Name" }), click("Continue")), {
      ...job,
      values: { name: "Ada", email: "nobody" },
    });
    expect(first).toMatchObject({
      status: "needs_input",
      fields: [{ label: "Email", value: "email", message: expect.stringMatching(message) }],
    });
    const second = await it.jev.run({ resume: first.run_id, values: { name: "Ada", email: "ada@example.test" } });
    expect(second.steps.slice(first.steps.length).map(({ label }) => label)).toEqual(["Email", "Continue"]);
    expect(await got(page)).toEqual({ name: "Ada", email: "ada@example.test" });
  });

  test("two values for one field, or doubt about a field, stop the run before the form is sent", async () => {
    const page = await it.open(form(`<label>Name <input name="name"></label>`));
    const both = await it.run(all(fields({ a: "Name", b: "Name" }), click("Continue")), {
      ...job,
      values: { a: "one", b: "two" },
    });
    expect(both).toMatchObject({ status: "needs_input", steps: [] });
    const doubt = await it.run(all(fields({ a: "Name" }, { p: 0.6 }), click("Continue")), {
      ...job,
      values: { a: "one" },
    });
    expect(doubt.status).toBe("abstained");
    expect(await got(page)).toBeUndefined();
  });

  test("quoted text in the goal is used only when a field is to be filled", async () => {
    const page = await it.open(form(`<label>Search <input name="q"></label>`) + button("Help", show("Help is here")));
    await it.run(all(pick("Search"), click("Help")), { goal: 'Click "Help"', completion_text: "Help is here" });
    expect(await page.locator("input").inputValue()).toBe("");
    const progress = [];
    await it.run(
      inTurn(typeInto("Search"), pressEnter("Search")),
      { ...job, goal: "Search for “write-ahead log”" },
      { onProgress: ({ message }) => progress.push(message) },
    );
    expect(progress[0]).toContain('textbox "Search" = "write-ahead log" (');
    expect(await got(page)).toEqual({ q: "write-ahead log" });
  });

  test("a secret is used by name, and appears nowhere", async () => {
    const secret = "hunter2-Zq81-canary";
    const set = await it.browser.cli(["secret", "set", "pin", "--origin", it.site.origin], {
      input: secret,
      env: keyring.env,
    });
    expect(set.code, set.stdout).toBe(0);
    const html = form(
      `<label>Member code <input name="code" oninput="echo.textContent = this.value"></label><p id="echo"></p>`,
    );
    const seen = [];
    for (const input of [{ ...job, secrets: ["pin"], save_as: "login" }, { recipe: "login" }]) {
      const page = await it.open(html);
      seen.push(
        await it.run(all(fields({ pin: "Member code" }), click("Continue")), input, {
          onProgress: (step) => seen.push(step),
        }),
        it.sent(),
      );
      expect(await got(page)).toEqual({ code: secret });
    }
    expect(JSON.stringify([seen, await it.jev.recipeShow({ name: "login" })])).not.toContain(secret);
  });
});
