import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { realSite } from "../../support/real-pages.ts";
import { ROUTES, routeScript } from "../../support/routes.ts";
import { click, startStandIn } from "../../support/stand-in.ts";
import { allowSite, changeSetting, promptWindows } from "../../support/views.ts";

let browser;
let standIn;
const sites = {};

beforeAll(async () => {
  for (const { site } of ROUTES) sites[site] = await realSite(site);
  standIn = await startStandIn();
  browser = await startBrowser({ launch: { provider: "jev", unattended: false }, env: standIn.env });
  await allowSite(browser, "*");
}, 600_000);

afterAll(async () => {
  await browser.close();
  for (const server of [standIn, ...Object.values(sites)]) server.close();
});

test.each(ROUTES)("$site: $goal", async (route) => {
  const site = sites[route.site];
  standIn.script = routeScript(route);
  standIn.requests.length = 0;
  const input = { url: site.url("/index.html"), goal: route.goal, completion_url: site.url(route.path) };
  const result = await browser.jev.run(input);
  expect(result, result.reason).toMatchObject({ status: "verified", url: site.url(route.path), provider: "jev" });
  expect(result.steps.length).toBeLessThanOrEqual(route.links.length);
  expect(result.usage.requests).toBe(standIn.requests.length);
  expect(result.steps.filter(({ approval }) => approval)).toEqual([]);
  expect(promptWindows(browser)).toEqual([]);
  await browser.jev.finish();
});

describe.each(["jev", "local"])("SQLite's About page with %s", (provider) => {
  const input = { goal: "Open the About page", completion_text: "Executive Summary" };
  const verified = { status: "verified", verified: true, provider };
  const url = () => sites.sqlite.url("/index.html");

  beforeAll(async () => {
    standIn.script = click("About");
    if (provider === "local") await changeSetting(browser, "provider", provider);
    standIn.requests.length = 0;
  });
  afterAll(() => expect(standIn.requests).toHaveLength(provider === "jev" ? 3 : 0));

  test("from the CLI", async () => {
    await browser.cli(["open", url()]);
    const { code, json } = await browser.cli(["run", "--goal", input.goal, "--completion-text", input.completion_text]);
    expect(json).toMatchObject({ ...verified, url: sites.sqlite.url("/about.html"), steps: [{ label: "About" }] });
    expect(code).toBe(0);
  });

  test("from an MCP client", async () => {
    const agent = await browser.mcp();
    await agent.call("jev_tabs", { op: "open", url: url() });
    const progress = [];
    const { text } = await agent.call("jev_browser_run", input, {
      onprogress: ({ message }) => progress.push(message),
    });
    await agent.close();
    expect(JSON.parse(text.split("\n")[0])).toMatchObject(verified);
    expect(text).toContain("About SQLite");
    expect(progress).toEqual([expect.stringMatching(/^1\. CLICK link "About" \(confidence \d\.\d\d, \d+ ms\)$/)]);
  });

  test("from the library", async () => {
    await browser.jev.open({ url: url() });
    expect(await browser.jev.run(input)).toMatchObject(verified);
  });
});
