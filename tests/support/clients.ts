import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scratch } from "./isolate.ts";

export const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));
export const CLI = `${DIST}cli.cjs`;

/** Runs the built CLI. `json` is its stdout, parsed, which fails unless that is exactly one document. */
export function cli(args, { env = {}, input = "", cwd = scratch() } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve) => {
    child.on("close", (code) =>
      resolve({
        code,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
  });
}

/** A real MCP client of any stdio server. `call` gives the result, with its `text` and that text as `json`. */
export async function mcpClient(server) {
  const client = new Client({ name: "jevtab-tests", version: "1.0.0" });
  await client.connect(new StdioClientTransport(server));
  async function call(name, args = {}, options = undefined) {
    const result = await client.callTool({ name, arguments: args }, options);
    const text = result.content.flatMap((part) => part.text ?? []).join("\n");
    return {
      ...result,
      text,
      get json() {
        return JSON.parse(text);
      },
    };
  }
  return { client, call, close: () => client.close() };
}

/** A real MCP client of the built `jevtab mcp`. */
export function mcp(args = [], { env = {}, cwd = scratch() } = {}) {
  return mcpClient({ command: process.execPath, args: [CLI, "mcp", ...args], cwd, env: { ...process.env, ...env } });
}

/** The error that a library call rejects with, as the CLI would print it. */
export function failureOf(call) {
  return call.then(
    (result) => Promise.reject(new Error(`The call succeeded: ${JSON.stringify(result).slice(0, 500)}`)),
    (error) => error.toJSON(),
  );
}
