import { startBrowser } from "../../support/browser.ts";
import { driveTodos, TODO_APPS } from "../../support/todomvc.ts";
import { printTable } from "../report.ts";

// One app in many frameworks, each of which handles input in its own way.

export default async function (bench) {
  const browser = bench.keep(await startBrowser());
  const rows = [];
  for (const app of TODO_APPS.filter(bench.wants)) {
    // An origin each, since some share a key in local storage.
    const site = await bench.site("todomvc");
    const outcome = await driveTodos(browser, site.url(`/examples/${app}/`)).then(
      ({ filters }) => ({ passed: true, text: filters ? "passed" : "passed; it has no filters" }),
      (error) => ({ passed: false, text: error.message.replace(/\s+/g, " ").slice(0, 300) }),
    );
    rows.push({ app, ...outcome });
    await browser.jev.finish({});
  }
  printTable(
    "TodoMVC: add, edit, tick, filter and delete",
    rows.map(({ app, text }) => ({ Example: app, Result: text })),
  );
  bench.target(`TodoMVC examples that fail, of ${rows.length}`, rows.filter(({ passed }) => !passed).length, 0, "");
}
