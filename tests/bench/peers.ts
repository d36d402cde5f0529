import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { QUIET_FLAGS } from "../../native-host/src/launch/browser-process.ts";
import { findBrowser } from "../../native-host/src/launch/find-browser.ts";
import { mcpClient } from "../support/clients.ts";
import { npmInstalled } from "../support/downloads.ts";
import { scratch } from "../support/isolate.ts";

// Every tool is driven by a real MCP client, and starts its own copy of the same browser at the same size. A tool has:
//   open(url), evaluate(expression) → text, observe() → text, refOf(table, role, label),
//   step(ref) → text: a click, then whatever that tool needs to show the page afterwards.

const CALL_TIMEOUT_MS = 60_000;

/** An executable that starts the browser without its background traffic. */
export function quietBrowser(...flags) {
  const path = join(scratch(), "chromium");
  writeFileSync(path, `#!/bin/sh\nexec "${findBrowser()}" ${[...QUIET_FLAGS, ...flags].join(" ")} "$@"\n`, {
    mode: 0o700,
  });
  return path;
}

/** A tool call's text. It throws if the tool reports an error, so that a failure is never timed as a result. */
export function textCaller(agent) {
  return async (name, args) => {
    const result = await agent.call(name, args, { timeout: CALL_TIMEOUT_MS });
    if (result.isError) throw new Error(`${name}: ${result.text.slice(0, 300)}`);
    return result.text;
  };
}

/** Finds a ref on the first line that has the role and the label. */
export function refFinder(pattern) {
  return (table, role, label) => {
    const line = table.split("\n").find((text) => text.includes(`${role} "${label}"`));
    const [, ref] = pattern.exec(line ?? "") ?? [];
    if (!ref) throw new Error(`No ${role} "${label}" in the table.`);
    return ref;
  };
}

async function serve(command, args, env = {}) {
  const agent = await mcpClient({
    command,
    args,
    cwd: scratch(),
    env: { ...process.env, ...env },
    stderr: "ignore",
    maxBufferSize: 2 ** 27,
  });
  return { agent, call: textCaller(agent) };
}

async function playwright() {
  const script = join(npmInstalled("@playwright/mcp@0.0.88"), "@playwright/mcp/cli.js");
  const flags = ["--headless", "--isolated", "--viewport-size=1280x800", `--executable-path=${quietBrowser()}`];
  const { agent, call } = await serve(process.execPath, [script, ...flags]);
  const observe = () => call("browser_snapshot");
  return {
    agent,
    observe,
    open: (url) => call("browser_navigate", { url }),
    evaluate: (expression) => call("browser_evaluate", { function: `() => (${expression})` }),
    refOf: refFinder(/\[ref=(\w+)\]/),
    step: (ref) => call("browser_click", { target: ref }).then(observe),
    close: agent.close,
  };
}

async function devtools() {
  const script = join(
    npmInstalled("chrome-devtools-mcp@1.17.0"),
    "chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js",
  );
  const flags = ["--headless", "--isolated", "--viewport=1280x800", `--executablePath=${quietBrowser()}`];
  const silent = ["--no-usage-statistics", "--no-performance-crux"];
  const { agent, call } = await serve(process.execPath, [script, ...flags, ...silent], {
    CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  });
  const pageId = 1;
  return {
    agent,
    open: (url) => call("navigate_page", { pageId, url, timeout: CALL_TIMEOUT_MS }),
    evaluate: (expression) => call("evaluate_script", { pageId, function: `() => (${expression})` }),
    observe: () => call("take_snapshot", { pageId }),
    refOf: refFinder(/uid=(\S+)/),
    step: (uid) => call("click", { pageId, uid, includeSnapshot: true }),
    close: agent.close,
  };
}

async function agentBrowser() {
  const binary = join(
    npmInstalled("agent-browser@0.41.2"),
    `agent-browser/bin/agent-browser-${process.platform}-${process.arch}`,
  );
  chmodSync(binary, 0o755);
  const { agent, call } = await serve(binary, ["mcp", "--tools", "core,mobile"], {
    AGENT_BROWSER_NO_VERSION_CHECK: "1",
    AGENT_BROWSER_EXECUTABLE_PATH: quietBrowser(),
  });
  await call("agent_browser_set_viewport", { width: 1280, height: 800 });
  const observe = () => call("agent_browser_snapshot", { interactive: true });
  return {
    agent,
    observe,
    open: (url) => call("agent_browser_open", { url }),
    evaluate: (script) => call("agent_browser_eval", { script }),
    refOf: refFinder(/ref=(\w+)/),
    step: (ref) => call("agent_browser_click", { selector: `@${ref}` }).then(observe),
    close: () => call("agent_browser_close").finally(agent.close),
  };
}

export const PEERS = { playwright, devtools, "agent-browser": agentBrowser };
