import assert from "node:assert/strict";
import { until } from "./browser.ts";

const PATIENCE_MS = 10_000;
/** One example saves its list 500 ms after a change and reloads it to filter, so a quick person loses the to-dos too. */
const SAVING_MS = 800;

/** The examples that work offline in today's Chromium. The rest need a server or a CDN, or fail for a person too. */
export const TODO_APPS = `agilityjs ampersand angularjs angularjs-perf angularjs_require ariatemplates atmajs backbone
  backbone_marionette backbone_marionette_require backbone_require batman canjs canjs_require chaplin-brunch/public closure
  componentjs cujo dijon dojo duel/www durandal emberjs enyo_backbone epitome exoskeleton extjs_deftjs flight gwt kendo
  knockback knockoutjs knockoutjs_require lavaca_require maria mithril olives plastronjs polymer puremvc ractive react
  react-backbone sammyjs serenadejs somajs somajs_require spine thorax thorax_lumbar/public troopjs_require
  typescript-angular typescript-backbone angular-dart/web vanillajs vue`.split(/\s+/);

/** Whether a checkbox is a to-do's: it says so, or it stands level with a control that has the to-do's text. */
function isFor(text, { label, context, rect: { y } }, all) {
  const isLevel = ({ label, rect }) => label === text && rect.y <= y && y < rect.y + rect.height;
  return `${label} ${context}`.includes(text) || all.some(isLevel);
}

/** Adds, ticks, filters, edits and deletes to-dos with Jevtab alone, and checks the page's own text after each. */
export async function driveTodos({ jev, pageAt }, url) {
  await jev.open({ url });
  const page = await pageAt(url);
  // Some examples show their field before their scripts have come, and lose what a person types meanwhile too.
  // Playwright can count the requests only of a load that it has seen from the start.
  await page.reload({ waitUntil: "networkidle" });
  const act = (action, more) => jev.act({ action, ...more });
  const find = (wanted) => until(async () => (await jev.observe({})).elements.find(wanted), PATIENCE_MS);
  const tick = (text) => find((box, _, all) => box.role === "checkbox" && isFor(text, box, all));
  const shows = (...expected) =>
    until(async () => {
      const listed = await page.evaluate("document.body.innerText.match(/Milk|Tea\\b|Green tea/g)");
      assert.deepEqual(listed?.toSorted(), expected.toSorted());
      return true;
    }, PATIENCE_MS);

  for (const text of ["Milk\n", "Tea\n"])
    await act("type", { ref: (await find(({ role }) => role === "textbox")).ref, text });
  await shows("Milk", "Tea");

  await act("check", { ref: (await tick("Milk")).ref });
  const filters = await page.evaluate("/\\bActive\\b/.test(document.body.innerText)");
  if (filters) {
    await page.waitForTimeout(SAVING_MS);
    await act("click", { ref: (await find(({ label }) => label === "Active")).ref });
    await shows("Tea");
    await act("click", { ref: (await find(({ label }) => label === "All")).ref });
    await shows("Milk", "Tea");
  }

  // A to-do's text need not be a control, so it is reached by coordinates, beside its checkbox.
  const { rect } = await tick("Tea");
  await act("double_click", { x: rect.x + rect.width + 40, y: rect.y + rect.height / 2 });
  await act("fill", { ref: (await find(({ value }) => value === "Tea")).ref, text: "Green tea\n" });
  await shows("Milk", "Green tea");

  const row = await tick("Milk");
  await act("hover", { ref: row.ref });
  const remove = await find(
    ({ rect }) => rect.x > row.rect.x + 300 && Math.abs(rect.y - row.rect.y) < 25 && rect.width < 60,
  );
  await act("click", { ref: remove.ref });
  await shows("Green tea");
  return { filters };
}
