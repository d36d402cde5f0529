import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "undici";
import { launchBrowser } from "../support/browser.ts";
import { quietBrowser, refFinder, textCaller } from "./peers.ts";

/** Jevtab has no way to run script in a page, so the bench opens a DevTools port of its own, and uses it only briefly. */
async function evaluateInPage(profile, expression) {
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  const socket = new WebSocket(
    targets.find(({ type, url }) => type === "page" && url.startsWith("http")).webSocketDebuggerUrl,
  );
  await once(socket, "open");
  socket.send(
    JSON.stringify({
      id: 1,
      method: "Runtime.evaluate",
      params: { expression, awaitPromise: true, returnByValue: true },
    }),
  );
  const [{ data }] = await once(socket, "message");
  socket.close();
  return JSON.stringify(JSON.parse(data).result.result.value) ?? "";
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
    refOf: refFinder(/^\W*(\w+) /),
    step: (ref) => call("jev_act", { action: "click", ref }),
    close: () => agent.close().finally(browser.close),
  };
}
