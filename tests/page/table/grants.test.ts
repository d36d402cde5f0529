import { expect, test } from "vitest";
import { until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { labels, useTab } from "./harness.ts";

const tab = useTab(({ site }) => ({ launch: { unattended: false, site: site.origin } }));
const PRIVATE = "<title>Private title</title><button>Private button</button>";

test("a frame of a site that is not allowed is one row, and nobody is asked", async () => {
  tab.site.routes["/redirect"] = (_, response) => response.writeHead(302, { location: tab.other.page(PRIVATE) }).end();
  for (const source of [tab.other.page(PRIVATE), "/redirect"]) {
    const table = await tab.show(
      `<button>Own</button><iframe src="${source}"></iframe><iframe hidden src="${tab.other.page(PRIVATE)}"></iframe>`,
    );
    expect(table.elements).toMatchObject([
      { label: "Own" },
      { role: "frame", label: tab.other.origin, frame: tab.other.origin, unread: "not_allowed", operations: ["CLICK"] },
    ]);
    expect(JSON.stringify([table, await tab.observe({ query: "private" })])).not.toContain("Private");
  }
  expect(tab.browser.context.pages().filter((page) => page.url().startsWith("chrome-extension:"))).toEqual([]);
});

test("a tab on a site that is not allowed reveals only its origin", async () => {
  await tab.page.goto(tab.other.page(PRIVATE));
  const failure = await failureOf(tab.observe());
  expect(failure.error).toMatchObject({ code: "site_not_allowed", message: expect.stringContaining(tab.other.origin) });
  expect(JSON.stringify(failure)).not.toMatch(/Private|page-/);
  expect((await tab.browser.cli(["observe"])).code).toBe(4);
});

test("no ref is given again after the worker has restarted", async () => {
  const before = await tab.show("<button>Before</button>");
  const host = tab.browser.hostPid();
  const session = await tab.browser.context.newCDPSession(tab.page);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await tab.page.goto(tab.site.page("<button>After</button>"));
  await until(() => tab.browser.hostPid() !== host);
  const after = await until(() => tab.observe());
  expect(labels(after)).toEqual(["After"]);
  const [{ ref }] = before.elements;
  expect(Number(after.elements[0].ref.slice(1))).toBeGreaterThan(Number(ref.slice(1)));
  expect((await failureOf(tab.browser.jev.act({ action: "click", ref }))).error.code).toBe("stale_ref");
});
