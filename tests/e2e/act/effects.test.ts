import { expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { failureOf } from "../../support/clients.ts";

const { browser, jev, site, otherSite, visit } = await actingBrowser();

test("a navigation is followed, whether a link, a form or a timer starts it", async () => {
  const next = otherSite.page("<title>Next</title><button>Arrived</button>");
  const { act, url } = await visit(`<a href="${next}">Link</a><form action="${next}"><button>Form</button></form>
    <button onclick="setTimeout(()=>location='${next}')">Timer</button><button onclick="history.pushState(0,'','/route')">Route</button>`);
  for (const label of ["Link", "Form", "Timer"]) {
    expect(await act("click", label)).toMatchObject({
      effect: "navigation",
      observation: { elements: [{ label: "Arrived" }] },
    });
    expect(await act("back")).toMatchObject({ effect: "navigation", observation: { url } });
  }
  expect(await act("click", "Route")).toMatchObject({ effect: "navigation", observation: { url: site.url("/route") } });
});

test("navigate, reload and resize", async () => {
  const { act, refused, page } = await visit("First");
  await refused("navigation_failed", "back");
  for (const url of ["javascript:alert(1)", "file:///etc/passwd", "chrome://settings", "example.org"]) {
    await refused("bad_url", "navigate", undefined, { url });
  }
  const url = site.page("<script>sessionStorage.loads = (+sessionStorage.loads || 0) + 1</script>Second");
  expect((await act("navigate", undefined, { url })).observation.text).toBe("Second");
  expect((await act("reload")).effect).toBe("navigation");
  await act("resize", undefined, { width: 400, height: 500 });
  expect(await page.evaluate("[sessionStorage.loads, innerWidth, innerHeight]")).toEqual(["2", 400, 500]);
  site.routes["/broken"] = (request) => request.socket.destroy();
  expect((await failureOf(act("navigate", undefined, { url: site.url("/broken") }))).error.code).toBe(
    "navigation_failed",
  );
  expect((await act("navigate", undefined, { url })).observation.text).toBe("Second");
});

test("a dialog is reported at once, blocks other actions, and can be answered", async () => {
  const { act, ref, refused, page, tab } = await visit(`<p id=out></p>
    <button onclick="setTimeout(()=>out.textContent=confirm('Proceed?'))">Later</button>
    <button onclick="out.textContent=prompt('Name?','x')">Now</button>`);
  await refused("target_unusable", "dialog");
  const now = await ref("Now");
  expect(await act("click", "Later")).toMatchObject({
    effect: "dialog",
    dialog: { type: "confirm", message: "Proceed?" },
  });
  expect((await jev.observe({ tab })).dialog.message).toBe("Proceed?");
  await refused("dialog_open", "click", undefined, { ref: now });
  expect(await act("dialog", undefined, { dismiss: true })).toMatchObject({
    effect: "dom",
    observation: { text: expect.stringMatching(/false/) },
  });
  expect((await act("click", "Now")).effect).toBe("dialog");
  await act("dialog", undefined, { text: "Ada" });
  expect(await page.textContent("#out")).toBe("Ada");
});

test("a page that asks before it is left is a dialog too", async () => {
  const url = site.page("Elsewhere");
  const { act } = await visit(`<button onclick="onbeforeunload=()=>true">Edit</button>`);
  await act("click", "Edit");
  expect(await act("navigate", undefined, { url })).toMatchObject({
    effect: "dialog",
    dialog: { type: "beforeunload" },
  });
  expect(await act("dialog")).toMatchObject({ effect: "navigation", observation: { url } });
});

test("a new tab joins the task, and a popup that closes hands back to its opener", async () => {
  const popup = site.page(`<button onclick="window.close()">Done</button>`);
  const { act, tab } = await visit(
    `<a href="${popup}" target=_blank>Link</a><button onclick="window.open('${popup}')">Script</button>`,
  );
  for (const label of ["Link", "Script"]) {
    const opened = await act("click", label);
    expect(opened).toMatchObject({ effect: "new_tab", observation: { url: popup, tab: opened.tab } });
    const { tabs } = await jev.tabs({ task: "default" });
    expect(tabs.map((row) => [row.tab, row.current]).sort()).toEqual([
      [tab, undefined],
      [opened.tab, true],
    ]);
    expect((await jev.act({ action: "click", ref: opened.observation.elements[0].ref })).tab).toBe(tab);
  }
});

test("a download is an effect, and the page stays", async () => {
  site.routes["/report"] = (_, response) =>
    response.writeHead(200, { "content-disposition": "attachment; filename=q3.csv" }).end("a,b");
  const { act, url } = await visit(`<a href=/report>Report</a><a href="data:,x" download=note.txt>Note</a>`);
  expect(await act("click", "Report")).toMatchObject({
    effect: "download",
    download: { name: "q3.csv" },
    observation: { url },
  });
  expect(await act("click", "Note")).toMatchObject({ effect: "download", download: { name: "note.txt" } });
});

test("the answer to a request that the click made is in the table", async () => {
  site.routes["/slow"] = (_, response) => setTimeout(() => response.end("Loaded"), 400);
  const { act } = await visit(
    `<button onclick="out.textContent='…';fetch('/slow').then(r=>r.text()).then(t=>out.textContent=t)">Load</button><p id=out>`,
  );
  expect((await act("click", "Load")).observation.text).toContain("Loaded");
});

test("wait takes text, a URL or an element, and has a deadline", async () => {
  const inner = otherSite.page("<script>setTimeout(() => document.body.append('In the frame'), 200)</script><body>");
  const { act, ref, page } = await visit(
    `<p hidden>Saved</p><p>Unsaved</p><input value=Saved><button id=busy>Busy</button><iframe src="${inner}"></iframe>`,
  );
  const failure = await failureOf(act("wait", undefined, { text: "Saved", timeout_s: 0.1 }));
  expect([failure.error.code, failure.observation]).toEqual(["timeout", undefined]);
  await act("wait", undefined, { text: "In the frame" });
  const busy = await ref("Busy");
  const waits = [{ text: "All  saved" }, { url: "#done" }, { ref: busy, gone: true }].map((until) =>
    act("wait", undefined, until),
  );
  await page.evaluate(`setTimeout(() => { busy.outerHTML = "<p>All <b>saved</b></p>"; location.hash = "done"; }, 100)`);
  for (const { observation } of await Promise.all(waits)) expect(observation.text).toContain("All saved");
});

test("a wait with no condition ends when a slow menu arrives", async () => {
  const { act } = await visit(
    `<button onclick="setTimeout(()=>menu.innerHTML='<button>Option</button>',700)">Menu</button><p id=menu>`,
  );
  expect((await act("wait", undefined, { timeout_s: 0.1 })).effect).toBe("none");
  await act("click", "Menu");
  expect((await act("wait")).observation.elements).toMatchObject([{ label: "Menu" }, { label: "Option" }]);
});

test("over MCP an in-page change is a difference", async () => {
  const agent = await browser.mcp();
  const links = Array.from({ length: 20 }, (_, n) => `<a href="/${n}">Page ${n}</a>`).join(" ");
  await agent.call("jev_tabs", { op: "open", url: site.page(`${links}<label><input type=checkbox>Agree</label>`) });
  const [, ref] = /(e\d+) checkbox/.exec((await agent.call("jev_observe")).text);
  const { text } = await agent.call("jev_act", { action: "click", ref });
  expect(text).toMatch(/^execution_state=confirmed effect=dom .*checkbox "Agree" checked/s);
  expect(text).not.toContain("Page 7");
  await agent.call("jev_tabs", { op: "finish" });
  await agent.close();
});

test("a click that a dialog gets ahead of is not confirmed", async () => {
  const { act } = await visit(`<button onpointermove="onpointermove = null; alert('Wait')">Go</button>`);
  expect(await failureOf(act("click", "Go"))).toMatchObject({ execution_state: "unconfirmed" });
  await act("dialog");
});
