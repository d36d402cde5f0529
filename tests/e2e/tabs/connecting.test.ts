import { expect, test } from "vitest";
import { readAddresses } from "../../../native-host/src/link/address.ts";
import { launchBrowser, startBrowser, until } from "../../support/browser.ts";
import { cli, mcp } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";

const site = await serveSite();
const BUTTON = `<title>Page</title><button onclick="fetch('/clicked-' + event.isTrusted)">Go</button>`;

test("mcp --launch starts a browser of its own at the first call, and takes it along when it ends", async () => {
  const agent = await mcp(["--launch", "--headless", "--unattended", "--provider", "local"]);
  await agent.client.listTools();
  expect(readAddresses()).toEqual([]);
  await agent.call("jev_tabs", { op: "open", url: site.page(BUTTON) });
  const [, ref] = /(e\d+) button/.exec((await agent.call("jev_observe")).text);
  await agent.call("jev_act", { action: "click", ref });
  await until(() => site.requests.includes("/clicked-true"));
  expect((await cli(["tabs"])).json.error.code).toBe("no_browser");
  await agent.close();
  await until(() => readAddresses().length === 0);
});

test("with two profiles an unnamed call opens nothing, and a task outlives the worker", async () => {
  const [browser, other] = await Promise.all([startBrowser(), launchBrowser()]);
  try {
    const { json } = await cli(["open", site.url("/never")]);
    expect(json.error).toMatchObject({ code: "ambiguous_profile", fix: expect.stringContaining("--profile-id") });
    for (const { profileId } of [browser, other]) expect(json.error.message).toContain(profileId);
    expect(site.requests).not.toContain("/never");

    const url = site.page(BUTTON);
    const { tab } = await browser.jev.open({ url });
    const host = browser.hostPid();
    const devtools = await browser.context.newCDPSession(browser.context.pages()[0]);
    await devtools.send("ServiceWorker.enable");
    await devtools.send("ServiceWorker.stopAllWorkers");
    await browser.context.newPage();
    await until(() => browser.hostPid() !== host && browser.jev.tabs({}));
    const { elements } = await browser.jev.observe({});
    expect(await browser.jev.act({ action: "click", ref: elements[0].ref })).not.toHaveProperty("trusted");
    expect((await browser.jev.finish({})).closed).toEqual([tab]);
  } finally {
    await Promise.all([browser.close(), other.close()]);
  }
});
