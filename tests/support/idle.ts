import { EXTENSION_URL } from "./browser.ts";

/** Changes, scrolls and signals a page for `frames` frames, and gives the milliseconds that its own work took. */
export function churn(page, frames) {
  return page.evaluate(async (count) => {
    let spent = 0;
    for (let frame = 0; frame < count; frame++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      const rows = Array.from({ length: 200 }, () => document.body.appendChild(document.createElement("button")));
      scrollTo(0, document.body.scrollHeight * (frame % 2));
      for (const row of rows) row.click();
      for (const row of rows) row.remove();
      await null;
      spent += performance.now() - start;
    }
    return spent;
  }, frames);
}

/** How many calls the extension's code makes in a page while `work` runs, by V8's own count. */
export async function extensionCalls(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.startPreciseCoverage", { callCount: true });
  await session.send("Profiler.takePreciseCoverage");
  await work();
  const { result } = await session.send("Profiler.takePreciseCoverage");
  await session.detach();
  const functions = result.filter(({ url }) => url.startsWith(EXTENSION_URL)).flatMap((script) => script.functions);
  return functions.reduce((sum, { ranges }) => sum + ranges[0].count, 0);
}
