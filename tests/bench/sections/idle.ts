import { startBrowser } from "../../support/browser.ts";
import { churn, extensionCalls } from "../../support/idle.ts";
import { printTable } from "../report.ts";
import { summarise } from "../timing.ts";

const FRAMES = 20;

/** What a busy page pays for Jevtab being ON: in a tab that no task has used, and in one that a task has finished with. */
export default async function (bench) {
  const browser = bench.keep(await startBrowser());
  const site = await bench.site("sqlite");
  const tabs = {};
  for (const name of ["untouched", "released"]) {
    tabs[name] = { page: await browser.context.newPage(), times: [] };
    await tabs[name].page.goto(site.url(`/about.html?${name}`));
  }
  const { tab } = (await browser.jev.tabs()).tabs.find(({ url }) => url?.endsWith("released"));
  await browser.jev.claim({ tab });
  await browser.jev.observe({ query: "download" });
  await browser.jev.act({ action: "scroll", direction: "down" });
  await browser.jev.finish();

  for (let round = 0; round < bench.rounds; round++) {
    for (const { page, times } of Object.values(tabs)) {
      await page.bringToFront();
      times.push(await churn(page, FRAMES));
    }
  }
  const rows = [];
  for (const [Tab, { page, times }] of Object.entries(tabs)) {
    await page.bringToFront();
    const calls = await extensionCalls(page, () => churn(page, FRAMES));
    rows.push({ Tab, "The page's own work, ms": summarise(times).median, "Calls of Jevtab's code": calls });
    bench.target(`Jevtab's code running in a busy page, ${Tab}`, calls, 0, " calls");
  }
  printTable("Pages that Jevtab is not working in", rows);
}
