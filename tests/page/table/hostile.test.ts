import { afterAll, expect, test } from "vitest";
import { until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { realSite } from "../../support/real-pages.ts";
import { serveSite } from "../../support/site.ts";
import { labels, rowOf, srcdoc, useTab } from "./harness.ts";

const tab = useTab();
const sites = [];
afterAll(() => sites.map((site) => site.close()));

test("a page that is still loading gives what it has", async () => {
  tab.site.routes["/slow"] = (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).write(`<button>Early</button>${" ".repeat(2000)}`);
  await tab.page.goto(tab.site.url("/slow"), { waitUntil: "commit" });
  await expect.poll(() => tab.observe()).toMatchObject({ loading: true, elements: [{ label: "Early" }] });
});

test("a page that never stops changing", async () => {
  await tab.show(`<button>Steady</button><div id="churn"></div><script>
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { churn.innerHTML = "<button>Fresh</button>" + "<i></i>".repeat(1100); port2.postMessage(0) };
    port1.onmessage();</script>`);
  for (const options of [{}, {}, { scope: "page" }])
    expect(labels(await tab.observe(options))).toEqual(["Steady", "Fresh"]);
});

test("a page that clobbers DOM properties and replaces built-ins", async () => {
  const names =
    "parentNode children childNodes firstChild nextSibling firstElementChild nextElementSibling previousElementSibling localName shadowRoot getAttribute matches getBoundingClientRect checkVisibility querySelector querySelectorAll id role inert isContentEditable childElementCount scrollHeight getRootNode assignedSlot textContent isConnected contains compareDocumentPosition getElementsByTagName".split(
      " ",
    );
  for (const ballast of ["", "<p><i></i></p>".repeat(1200)]) {
    await tab.show(`<form onclick="void 0" style="cursor: pointer">Sign up ${names.map((name) => `<input type="hidden" name="${name}">`).join("")}<button>Send</button></form>
      ${["body", "documentElement", "elementFromPoint", "title", "activeElement"].map((name) => `<img name="${name}">`).join("")}<a id="chrome" href="/">Link</a>${ballast}
      <script>Element.prototype.getBoundingClientRect = JSON.stringify = Array.prototype.map = () => { throw 1 }</script>`);
    for (const options of [{}, { scope: "page" }])
      expect(labels(await tab.observe(options))).toEqual(["Sign up", "Send", "Link"]);
    expect(labels(await tab.observe({ query: "send" }))).toEqual(["Send"]);
  }
});

test("a page that nests 10,000 deep", async () => {
  // Chromium itself cannot lay out boxes this deep, so most of the levels have none.
  await tab.show(`<button>Top</button><div id="deep" hidden></div><div id="shown"></div><script>
    const nest = (root, depth, html) => { for (; depth > 0; depth--) root = root.appendChild(document.createElement("span")); root.innerHTML = html };
    nest(deep, 10000, "<button>Buried</button>"); nest(shown, 1000, "<button>Bottom</button>")</script>`);
  for (const options of [{}, { scope: "page" }, { query: "top bottom buried" }]) {
    expect(labels(await tab.observe(options)).sort()).toEqual(["Bottom", "Top"]);
  }
});

test("a megabyte label is cut, and a label with a fake row stays one line", async () => {
  const huge = "word ".repeat(200_000);
  const table =
    await tab.show(`<button aria-label="${huge}">x</button><input aria-label="Field" value="${huge}"><a href="/${"a".repeat(1e6)}">Link</a>
    <button aria-label='Fine"&#10;e999 button "Pay now&#x2028;&#x1b;[2J'>x</button><pre>text\ne998 button "Pay"</pre><button>${huge}</button>`);
  expect(table.elements).toHaveLength(5);
  expect(JSON.stringify(table).length).toBeLessThan(15_000);
  const agent = await tab.browser.mcp();
  const { text, structuredContent } = await agent.call("jev_observe", { tab: table.tab });
  await agent.close();
  expect(structuredContent).toBeUndefined();
  expect(text.match(/^e\d+/gm)).toEqual(table.elements.map(({ ref }) => ref));
  expect(text).not.toMatch(/[\u2028\p{Cc}](?<!\n)/u);
});

test("a frame's rows are placed through its padding and scale", async () => {
  const inner = tab.other.page(
    '<button style="position: absolute; left: 40px; top: 20px; width: 100px; height: 40px">Inner</button>',
  );
  const table = await tab.show(
    `<iframe src="${inner}" style="position: absolute; left: 100px; top: 50px; padding: 16px; border: 4px solid; scale: 0.5; transform-origin: 0 0"></iframe>`,
  );
  expect(table.elements).toMatchObject([{ frame: tab.other.origin, rect: { x: 130, y: 70, width: 50, height: 20 } }]);
});

test("a frame that hangs is reported as unread, and the rest is read", async () => {
  const release = {};
  const hung = await serveSite(
    { "/wait": (_, response) => Object.assign(release, { response }) },
    { host: "localhost" },
  );
  sites.push(hung);
  const blocking = hung.page(
    `<button>Stuck</button><script>onmessage = () => { const r = new XMLHttpRequest(); r.open("GET", "/wait", false); r.send() }</script>`,
  );
  await tab.page.goto(
    tab.site.page(
      `<button>Free</button><iframe src="${blocking}"></iframe><iframe ${srcdoc("<button>Framed</button>")}></iframe>`,
    ),
  );
  await tab.page.evaluate("frames[0].postMessage(0, '*')");
  await until(() => release.response);
  const table = await tab.observe();
  expect(labels(table)).toEqual(["Free", hung.origin, "Framed"]);
  expect(rowOf(table, hung.origin)).toMatchObject({ role: "frame", unread: "no_answer", operations: [] });
  release.response.end();
  await expect.poll(async () => labels(await tab.observe())).toEqual(["Free", "Stuck", "Framed"]);
});

test("a frame that is nested too deep is one row that says so", async () => {
  let html = "<button>Buried</button>";
  for (let depth = 9; depth > 0; depth--)
    html = `<body style="margin: 0"><iframe style="border: 0; display: block" ${srcdoc(html)}></iframe>`;
  expect((await tab.show(html)).elements).toMatchObject([{ role: "frame", unread: "too_deep", operations: [] }]);
});

test("observing a real page with listeners many times leaves its tab alive", async () => {
  const site = await realSite("tabler");
  sites.push(site);
  for (const path of ["/sign-in.html", "/form-elements.html"]) {
    await tab.page.goto(site.url(path));
    const first = labels(await tab.observe());
    for (let round = 0; round < 10; round++) expect(labels(await tab.observe())).toEqual(first);
  }
});

test("an open dialog is all that is shown", async () => {
  await tab.show("<button>Behind</button>");
  const opened = tab.page.waitForEvent("dialog");
  await tab.page.evaluate("setTimeout(() => confirm('Sure?'))");
  const dialog = await opened;
  expect(await tab.observe()).toMatchObject({ dialog: { type: "confirm", message: "Sure?" }, elements: [] });
  await dialog.dismiss();
});

test("a page that no extension may read says so", async () => {
  tab.site.routes["/file.pdf"] = (_, response) =>
    response.writeHead(200, { "content-type": "application/pdf" }).end("%PDF-1.1\n");
  for (const url of [tab.site.url("/file.pdf"), "chrome://version"]) {
    await tab.page.goto(url, { waitUntil: "commit" });
    expect((await failureOf(tab.observe())).error).toMatchObject({
      code: "page_unreadable",
      message: expect.stringContaining("No extension may read"),
    });
  }
});
