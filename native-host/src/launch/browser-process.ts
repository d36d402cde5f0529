import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { findBrowser } from "./find-browser.ts";

const KILL_AFTER_MS = 5000;
const STDERR_KEPT = 600;

/** A launched browser needs none of the traffic and prompts of a person's everyday one. */
export const QUIET_FLAGS = [
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export interface BrowserProcess {
  pid: number | undefined;
  /** Rejects if the extension does not load. */
  loaded: Promise<void>;
  /** Gives the end of what the browser wrote to stderr. */
  exited: Promise<string>;
  close(): void;
}

/**
 * Starts a browser and loads the extension through a DevTools pipe. Branded Chrome has no `--load-extension`, a pipe
 * opens no port, and the browser quits when the pipe closes, even if this process is killed.
 */
export function startBrowser(extension: string, flags: string[], env: NodeJS.ProcessEnv): BrowserProcess {
  const pipeFlags = ["--remote-debugging-pipe", "--enable-unsafe-extension-debugging"];
  const child = spawn(findBrowser(), [...QUIET_FLAGS, ...pipeFlags, ...flags, "about:blank"], {
    env,
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  const [commands, replies] = child.stdio.slice(3) as [Writable, Readable];
  const send = (method: string, params: object): void =>
    void commands.write(`${JSON.stringify({ id: 1, method, params })}\0`);
  for (const pipe of [commands, replies]) pipe.on("error", () => {});

  let said = "";
  child.stderr?.on("data", (chunk) => {
    said = `${said}${chunk}`.slice(-STDERR_KEPT);
  });
  const exited = new Promise<string>((resolve) => {
    child.once("exit", () => resolve(said.trim())).once("error", ({ message }) => resolve(message));
  });
  const loaded = new Promise<void>((resolve, reject) => {
    replies.once("data", (reply: Buffer) => {
      const [, cause] = /"error":.*"message":"(.*)"/.exec(reply.toString()) ?? [];
      if (cause) reject(new JevtabError("launch_failed", `The browser did not load the extension. ${cause}`));
      else resolve();
    });
  });
  send("Extensions.loadUnpacked", { path: extension });

  function close(): void {
    send("Browser.close", {});
    const timer = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
    void exited.then(() => clearTimeout(timer));
  }
  // The browser's own children may hold these open after it has gone.
  void exited.then(() => [child.stderr, commands, replies].map((stream) => stream?.destroy()));
  return { pid: child.pid, loaded, exited, close };
}
