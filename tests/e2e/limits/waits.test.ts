import { describe, expect, test } from "vitest";
import { until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";
import { click } from "../../support/stand-in.ts";
import { cappedBrowser } from "./harness.ts";

// The limits on time. Each is tried with a page that answers within it, and with one that never does.

const { jev: standIn, site, browser } = await cappedBrowser();
const { jev } = browser;

const NEVER = 3_600_000;
const SECOND = 1000;
let tasks = 0;

/** A path that a site answers after some milliseconds. */
function slow(milliseconds, html = "Arrived", on = site) {
  const path = `/slow-${crypto.randomUUID()}`;
  on.routes[path] = (_, response) =>
    setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end(html), milliseconds).unref();
  return path;
}

/** Script that stops its page until a path is answered, and uses no processor meanwhile. */
const blockOn = (path) => `const r = new XMLHttpRequest(); r.open('GET', '${path}', false); r.send()`;

/** Opens a page in a task of its own, and gives that task and a way to click the page's button. */
async function visit(html) {
  const task = `wait-${++tasks}`;
  const { url } = await jev.open({ task, url: site.page(html) });
  const { ref } = (await jev.observe({ task })).elements.find(({ role }) => role === "button") ?? {};
  return { task, url, press: () => jev.act({ task, action: "click", ref }) };
}

const pressed = async (script) => (await visit(`<button onclick="${script}">Go</button><p id=out>`)).press();

test("an action waits 150 ms for a first change", async () => {
  const effectAfter = async (delay) => (await pressed(`setTimeout(() => out.append('Done'), ${delay})`)).effect;
  expect([await effectAfter(120), await effectAfter(NEVER)]).toEqual(["dom", "none"]);
});

test("an action waits 700 ms for a page to come to rest", async () => {
  const textAfter = async (duration) => {
    const script = `const end = performance.now() + ${duration}; const timer = setInterval(() => {
      const done = performance.now() > end; out.innerHTML = done ? 'Done' : '<b>Busy</b>'; if (done) clearInterval(timer) })`;
    return (await pressed(script)).observation.text;
  };
  expect([await textAfter(550), await textAfter(NEVER)]).toEqual(["Go\nDone", "Go\nBusy"]);
});

test("an action waits 2 s for the requests that it caused", async () => {
  const textAfter = async (delay) =>
    (await pressed(`out.append('Sent'); fetch('${slow(delay)}').then(() => (out.textContent = 'Done'))`)).observation
      .text;
  expect([await textAfter(1200), await textAfter(NEVER)]).toEqual(["Go\nDone", "Go\nSent"]);
});

test("a target has 1 s to come out from under a cover that fades", async () => {
  const covered = async (duration) => {
    const { url, press } = await visit(`<button onclick="this.append(' again')">Go</button>`);
    await (await browser.pageAt(url)).evaluate(`{
      const veil = document.body.appendChild(document.createElement("div"));
      veil.style = "position: fixed; inset: 0; background: #fff";
      veil.animate({ opacity: 0, visibility: "hidden" }, { duration: ${duration}, fill: "forwards" }); 0 }`);
    return press();
  };
  expect((await covered(900)).effect).toBe("dom");
  expect((await failureOf(covered(NEVER))).error.code).toBe("target_covered");
});

test("a run waits 3 s for a page to answer its last action", async () => {
  const runWith = async (delay) => {
    const { task } = await visit(
      `<button onclick="setTimeout(() => out.append('Done'), ${delay})">Go</button><p id=out>`,
    );
    standIn.script = click("Go");
    return jev.run({ task, goal: "Press Go", completion_text: "Done", max_steps: 1 });
  };
  expect((await runWith(2200)).verified).toBe(true);
  expect((await runWith(NEVER)).verified).toBe(false);
});

describe.concurrent("a page that is slow", () => {
  test("has 1.5 s to load a new frame", async () => {
    const rowsWith = async (delay) => {
      const { task, url } = await visit("<body>");
      const frame = `<iframe src="${slow(delay, "<button>Framed</button>")}"></iframe>`;
      await (await browser.pageAt(url)).evaluate(`document.body.innerHTML = '${frame}'`);
      return (await jev.observe({ task })).elements.map(({ label, unread }) => unread ?? label);
    };
    expect([await rowsWith(700), await rowsWith(NEVER)]).toEqual([["Framed"], ["no_answer"]]);
  });

  test("has 2 s for a frame to be observed, and 5 s for it to be read", async ({ onTestFinished }) => {
    const other = await serveSite({}, { host: "localhost" });
    onTestFinished(other.close);
    await jev.open({ task: "frames", url: other.page("Allowed") });
    const frame = other.page(`<button>Framed</button><script>onmessage = ({ data }) => eval(data)</script>`);
    const { task, url } = await visit(`<iframe src="${frame}"></iframe>`);
    const page = await browser.pageAt(url);
    const stall = async (delay) => {
      const path = slow(delay, "", other);
      await page.evaluate((script) => frames[0].postMessage(script, "*"), blockOn(path));
      await until(() => other.requests.includes(path));
    };
    await stall(1000);
    expect((await jev.observe({ task })).elements).toMatchObject([{ label: "Framed" }]);
    await stall(3500);
    expect((await jev.read({ task })).text).toContain("Framed");
    await stall(NEVER);
    expect((await jev.read({ task })).unread_frames).toMatchObject([{ site: other.origin }]);
    expect((await jev.observe({ task })).elements).toMatchObject([{ unread: "no_answer" }]);
  });

  test("has 20 s to take a click", async () => {
    const [late, never] = [17 * SECOND, NEVER].map((delay) => pressed(`${blockOn(slow(delay))}; out.append('Done')`));
    expect(await Promise.all([late, failureOf(never)])).toMatchObject([
      { execution_state: "confirmed", effect: "dom" },
      { execution_state: "unconfirmed", error: { code: "timeout" } },
    ]);
  });

  test("has 30 s to be observed", async () => {
    const [late, never] = [26 * SECOND, NEVER].map(async (delay) => {
      const [path, { task, url }] = [slow(delay), await visit("<button>Go</button>")];
      await (await browser.pageAt(url)).evaluate(`setTimeout(() => { ${blockOn(path)} })`);
      await until(() => site.requests.includes(path));
      return jev.observe({ task });
    });
    expect(await Promise.all([late, failureOf(never)])).toMatchObject([
      { elements: [{ label: "Go" }] },
      { error: { code: "timeout" } },
    ]);
  });

  test("has 30 s to arrive", async () => {
    const [late, never] = [26 * SECOND, NEVER].map((delay) =>
      jev.open({ task: `wait-${++tasks}`, url: site.url(slow(delay, "<title>Late</title>")) }),
    );
    expect(await Promise.all([late, failureOf(never)])).toMatchObject([
      { title: "Late" },
      { error: { code: "timeout" } },
    ]);
  });
});
