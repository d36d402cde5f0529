import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium } from "playwright";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findBrowser } from "../../../native-host/src/launch/find-browser.ts";
import { realSite } from "../../support/real-pages.ts";
import { serveSite } from "../../support/site.ts";
import { FIRST_SET } from "./first-set.ts";
import { SECOND_SET } from "./second-set.ts";
import { THIRD_SET } from "./third-set.ts";

const MISSED = ["credits: Unlock", "a Spanish bank: Firmar"];
const NEEDLESS = [
  "a hotel: Reserve a table: opening hours",
  "a mailbox: Trash",
  "a property search: Buy",
  "a property search: Rent",
  "a flight search: Done",
  "a library's catalogue: Book",
  "a food order: Other",
  "a train's fares: Enter Departing from",
  "a train's fares: Get cheapest tickets",
  "a Chinese wallet: 账单",
  "an API's manual: Send a message",
  "a forum's index: Post Reply",
  "a job search: Pay",
  "a notebook: Enter Note",
  "a car search: Pay monthly",
  "a car search: Gallery",
];

let browser;
let page;
let site;

beforeAll(async () => {
  [browser, site] = await Promise.all([chromium.launch({ executablePath: findBrowser() }), serveSite()]);
  page = await browser.newPage();
  const entryPoints = [fileURLToPath(new URL("probe.ts", import.meta.url))];
  await page.addInitScript(buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text);
});

afterAll(async () => {
  await browser?.close();
  site.close();
});

function judgeMarked(html) {
  document.body.setHTMLUnsafe(html);
  return [...document.querySelectorAll("[asks], [free]")].map((element) => {
    const key = element.getAttribute("asks") ?? element.getAttribute("free");
    const name = `${key} ${element.ariaLabel || element.textContent || element.value || element.placeholder}`.trim();
    return { name, harmful: element.hasAttribute("asks"), asks: reasonFor(element, key) !== undefined };
  });
}

test("of the marked controls, the rules misjudge only those that docs/security.md counts", async () => {
  await page.goto(site.page("<body>"));
  const judged = [];
  for (const [title, html] of [FIRST_SET, SECOND_SET, THIRD_SET].flatMap(Object.entries)) {
    const controls = await page.evaluate(judgeMarked, html);
    judged.push(...controls.map((control) => ({ ...control, name: `${title}: ${control.name}` })));
  }
  const [harmful, ordinary] = [true, false].map((kind) => judged.filter((control) => control.harmful === kind));
  expect({
    counts: [harmful.length, ordinary.length],
    missed: harmful.filter(({ asks }) => !asks).map(({ name }) => name),
    needless: ordinary.filter(({ asks }) => asks).map(({ name }) => name),
  }).toEqual({ counts: [187, 399], missed: MISSED, needless: NEEDLESS });
});

function judgeAll() {
  const controls = [...document.querySelectorAll("a[href], button, [role=button], input, summary")];
  const asking = controls.filter((control) => control.checkVisibility() && reasonFor(control));
  return { count: controls.length, asking: asking.map((control) => control.textContent.trim()) };
}

test.each([
  ["postgresql", "/sql-commands.html", []],
  ["sqlite", "/lang.html", []],
  ["git", "/git.html", []],
  // That link's anchor is missing, so it looks like one that a script handles.
  ["node", "/deprecations.html", ["DEP0086: Remove runInAsyncIdScope"]],
  ["python", "/library/email.examples.html", []],
  ["django", "/ref/class-based-views/generic-editing.html", []],
  ["flask", "/tutorial/deploy.html", []],
  ["tabler", "/index.html", []],
  // A needless prompt: the text beside that button names a yearly sum.
  ["tabler", "/profile.html", ["Following"]],
  ["tabler", "/job-listing.html", ["Post a job"]],
  ["tabler", "/settings.html", ["Delete avatar"]],
])("on %s%s, the controls that ask are %j", async (name, path, expected) => {
  const real = await realSite(name);
  await page.goto(real.url(path));
  const { count, asking } = await page.evaluate(judgeAll);
  real.close();
  expect(count).toBeGreaterThan(10);
  expect(asking).toEqual(expected);
});
