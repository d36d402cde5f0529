import { afterAll, beforeEach, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";
import { all, click, pick, startStandIn } from "../../support/stand-in.ts";
import { changeSetting, switchOff } from "../../support/views.ts";

const jev = await startStandIn({ script: all(click("Returns & Orders"), pick("orders", { p: 0.9 })) });
const site = await serveSite();
const browser = await startBrowser({ launch: { provider: "jev" }, env: jev.env });
const agent = await browser.mcp();
afterAll(() => agent.close().then(browser.close).then(jev.close).then(site.close));
beforeEach(jev.reset);

const far = Array.from({ length: 600 }, (_, place) => `<p><a href="/${place}">Aisle ${place}</a></p>`).join("");
const shop = site.page(`<title>Shop</title><a id="nav-orders" href="/orders">Returns &amp; Orders</a>
  <input type="password" aria-label="Password" value="hunter2"><div style="height:2000px"></div>${far}<a href="/jobs">Careers</a>`);
const { tab } = await browser.jev.open({ url: shop });
const candidates = [{ id: "help" }, { id: "orders", tool: "click" }];
const choosing = { goal: "Open my orders", candidates };
const ready = () => expect.poll(async () => (await browser.jev.status()).execution_ready).toBe(true);

test("a live tab is decided on in one request, on the connection that readiness opened, and nothing happens", async () => {
  expect(jev.connections).toBe(1);
  const { json } = await browser.cli(["decide", "--goal", "Open the orders page", "--tab", tab]);
  expect(json).toMatchObject({ operation: "CLICK", tab, target: { selector: "#nav-orders" }, usage: { requests: 1 } });
  const { json: brief } = await agent.call("jev_decide", { goal: "Open the orders page", tab });
  expect([brief.choice, brief.provider]).toEqual([json.choice, "jev"]);
  expect(jev.requests[0].raw).not.toContain("hunter2");
  expect([jev.connections, site.requests.includes("/orders")]).toEqual([1, false]);
});

test("an off-screen target is in the first request if it matches the goal, and is otherwise searched for", async () => {
  jev.script = click("Careers");
  const found = { target: { label: "Careers", in_view: false } };
  expect(await browser.jev.decide({ goal: "Open careers" })).toMatchObject({ ...found, usage: { requests: 1 } });
  const searched = await browser.jev.decide({ goal: "Work here" });
  expect(searched).toMatchObject({ ...found, usage: { requests: 5 } });
  expect(searched.elements).toContainEqual(searched.target);
  expect(await browser.jev.decide({ goal: "Work here", scope: "page" })).toMatchObject({
    ...found,
    usage: { requests: 4 },
  });
});

test("a heading that matches the goal does not bring its whole section into the request", async () => {
  const section = `<h2>Refund policy</h2>${far}<h2>Contact</h2><p><a href="/refund">Refund policy form</a></p>`;
  await browser.jev.open({ url: site.page(`<div style="height:2000px"></div>${section}`), task: "refund" });
  jev.script = click("Refund policy form");
  const { target, usage } = await browser.jev.decide({ goal: "Read the refund policy", task: "refund" });
  expect([target.label, usage.requests]).toEqual(["Refund policy form", 1]);
  expect(jev.requests.at(-1).body.state.elements.match(/Aisle/g)?.length ?? 0).toBeLessThanOrEqual(8);
});

test("Jevtab's own observation can be piped in", async () => {
  const { stdout, json: seen } = await browser.cli(["observe"]);
  const { json } = await browser.cli(["decide", "--goal", "Open the orders page"], { input: stdout, env: jev.env });
  const { index, ref, selector } = seen.elements[0];
  expect(json.target).toMatchObject({ index, ref, selector });
  expect(jev.requests[0].body.questions.operation.criteria.PRESS_ENTER).toBeUndefined();
});

test("the popup's provider and model hold against the caller's", async () => {
  expect((await agent.call("jev_choose", { ...choosing, provider: "mock" })).json.error.message).toContain("popup");
  expect((await agent.call("jev_choose", { ...choosing, model: "callers" })).json.model).toBe("callers");
  await changeSetting(browser, "model", "users");
  await ready();
  expect((await agent.call("jev_choose", { ...choosing, model: "callers" })).json.model).toBe("users");
  const questions = { q: { type: "noul", instructions: "Is it?" } };
  expect((await agent.call("jev_system_one", { state: "x", questions })).json.model).toBe("users");
});

test("the higher threshold holds, and the popup's is read again after the answer", async () => {
  const step = async (more) => (await agent.call("jev_step", { ...choosing, ...more })).json;
  expect(await step({ min_confidence: 0.1 })).toMatchObject({ choice_id: "orders", min_confidence: 0.7 });
  expect(await step({ min_confidence: 0.95 })).toMatchObject({ choice_id: "abstain" });
  jev.delay = ({ raw }) => raw.includes("Open my orders") && changeSetting(browser, "min_confidence", 0.9);
  expect(await step()).toMatchObject({ downgraded_to_abstain: true, execute: { should_execute: false } });
});

test("the popup's timeout bounds the caller's", async () => {
  await changeSetting(browser, "timeout_s", 3);
  await ready();
  jev.fail("hang");
  expect((await agent.call("jev_choose", { ...choosing, timeout_s: 100 })).json.error.message).toContain("within 3 s");
});

test("while OFF only validate and status answer, and nothing is sent", async () => {
  await switchOff(browser);
  expect((await agent.call("jev_choose", choosing)).json.error.code).toBe("off");
  expect((await failureOf(browser.jev.decide({ goal: "Open my orders" }))).error.code).toBe("off");
  expect((await agent.call("jev_validate", { choice_id: "help", candidates })).json.ok).toBe(true);
  expect(Object.keys((await agent.call("jev_extension_status")).json)).toEqual(
    expect.arrayContaining([
      "enabled",
      "execution_ready",
      "activation",
      "key_status",
      "credential_store",
      "model",
      "min_confidence",
      "timeout_s",
    ]),
  );
  expect(jev.requests).toEqual([]);
});
