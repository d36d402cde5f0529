import { launchBrowser } from "../support/browser.ts";
import { attach } from "./devtools.ts";
import { quietBrowser, refFinder, textCaller } from "./peers.ts";

/** Jevtab has no way to run script in a page, so the bench opens a DevTools port of its own, and uses it only briefly. */
async function evaluateInPage(profile, expression) {
  const page = await attach(profile, "page", "http");
  return JSON.stringify(await page.evaluate(expression).finally(page.close)) ?? "";
}

/**
 * Jevtab as users launch it, shaped like a peer. `browser` has the CLI and the library, and `call` any MCP tool.
 * `evaluate` expects one open page, which `open` sees to.
 */
export async function startJevtab({ provider = "local", env = {} } = {}) {
  const flags = ["--headless", "--unattended", "--provider", provider, "--window-size", "1280x943"];
  const browser = await launchBrowser(flags, {
    ...env,
    JEVTAB_BROWSER: quietBrowser("--remote-debugging-port=0", "--silent-debugger-extension-api"),
  });
  const agent = await browser.mcp();
  const call = textCaller(agent);
  return {
    browser,
    agent,
    call,
    async open(url) {
      await call("jev_tabs", { op: "finish" });
      return call("jev_tabs", { op: "open", url });
    },
    evaluate: (expression) => evaluateInPage(browser.ready.profile, expression),
    observe: (args) => call("jev_observe", args),
    /** A call that goes to the extension and back, and reads no page. */
    roundTrip: () => call("jev_tabs", { op: "list" }),
    refOf: refFinder(/^\W*(\w+) /),
    step: (ref) => call("jev_act", { action: "click", ref }),
    close: () => agent.close().finally(browser.close),
  };
}
