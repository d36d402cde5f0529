import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { optionFor } from "../../native-host/src/cli/flags.ts";
import { commandWords } from "../../native-host/src/cli/method-commands.ts";
import { catalog } from "../../packages/core/src/protocol/catalog.ts";
import { scratch } from "../support/isolate.ts";
import { textCaller } from "./peers.ts";

function fileWith(text) {
  const path = join(scratch(), "input.json");
  writeFileSync(path, text);
  return path;
}

/** The CLI's arguments for a call, by the method table. */
function argumentsOf(name, input) {
  const { fields, positionals = [] } = catalog[name];
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const words = Object.entries(input).flatMap(([field, value]) => {
    if (positionals.includes(field)) return value;
    const { long, required } = optionFor(field, fields[field]);
    if (fields[field].file) return [long, fileWith(text(value))];
    return required ? [value].flat().flatMap((item) => [long, text(item)]) : long;
  });
  return [...commandWords(name, catalog[name]), ...words];
}

/**
 * Each interface as `(method, input) => prepared call`, which gives the answer as text and throws on a failure. It gives
 * nothing for a method that the interface lacks. `agents` has an MCP client for each tool set.
 */
export function interfaces({ agents, library, cli }) {
  return {
    MCP(name, input) {
      const { mcp, toolset = "browser" } = catalog[name];
      return mcp && (() => textCaller(agents[toolset])(mcp.name, { op: mcp.op, ...input }));
    },
    CLI(name, input) {
      const words = argumentsOf(name, input);
      return async () => {
        const { code, stdout } = await cli([...words, "--compact"]);
        if (code !== 0) throw new Error(stdout);
        return stdout;
      };
    },
    Library: (name, input) => async () => JSON.stringify(await library[name](input)),
  };
}
