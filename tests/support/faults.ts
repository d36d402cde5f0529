import { execFileSync } from "node:child_process";

/** Stops the extension's service worker, as the browser does when it is short of memory. */
export async function killWorker(browser) {
  const session = await browser.context.newCDPSession(browser.context.pages()[0]);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await session.detach();
}

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function residentMegabytes(pid) {
  return (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1024) / 1e6;
}
