import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { helpOf, optionFor } from "../../native-host/src/cli/flags.ts";
import { commandWords } from "../../native-host/src/cli/method-commands.ts";
import { type CatalogEntry, catalog } from "../../packages/core/src/protocol/catalog.ts";
import { ERRORS, EXIT_CODES } from "../../packages/core/src/protocol/error-codes.ts";
import { type MethodName, methods } from "../../packages/core/src/protocol/methods/index.ts";

// Writes docs/reference.md from the method table, the error table and the limits that the source declares.

const SOURCES = ["packages/core/src", "extension/src", "native-host/src", "scripts/install"];
const LIMIT = /\/\*\*\s+(?:\* )?Limit: ((?:(?!\*\/).)*)\*\/\s*(?:export )?const \w+(?:: number)? = ([^;]+);/gs;

const INTRODUCTION = `# Reference

\`npm run reference\` generates this page from the source.

Each method is a CLI command, a function of the library's \`connect()\` and, where one is named, an MCP tool. The library
and MCP take the fields by name. A failure is \`{"status":"error","error":{"type","code","message","fix"}}\`; the library
throws it as a \`JevtabError\`. Piped, the CLI prints exactly one JSON document, on one line with \`--compact\`. Where
several browser profiles run, a call chooses with \`--profile-id\` or \`profile_id\`.

| Exit code | Meaning |
|---|---|
| 0 | Done |
| 1 | The action failed, or the run did not verify |
| 2 | Bad usage or input |
| 3 | The model or its credential |
| 4 | The browser is unreachable or OFF, or the user has not allowed this |

| Variable | Meaning |
|---|---|
| \`JEVTAB_HOME\` | The state folder, in place of \`~/.jevtab\` |
| \`JEVTAB_BROWSER\` | The executable that \`launch\` starts |
| \`JEVTAB_PROFILE_ID\` | The browser profile to use |
| \`TYPESAFE_*\` | The key, endpoint and model: see [Deciding](deciding.md) |`;

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

const code = (text: string): string => `\`${text}\``;

function resultFields(name: MethodName): string {
  const schema = z.toJSONSchema(methods[name].output, { unrepresentable: "any" });
  const variants = schema.anyOf ?? schema.oneOf ?? [schema];
  return [...new Set(variants.flatMap(({ properties = {} }) => Object.keys(properties)))].map(code).join(", ");
}

function methodSection(name: MethodName, method: CatalogEntry): string {
  const { summary, mcp, fields, required, positionals = [], runs } = method;
  const rows = Object.entries(fields).map(([field, schema]) => [
    code(field),
    positionals.includes(field) ? "positional" : code(optionFor(field, schema).flags),
    [required.includes(field) && "Required.", helpOf(schema), schema.mcp === "absent" && "Not over MCP."]
      .filter(Boolean)
      .join(" "),
  ]);
  const where = [
    `Library: ${code(`${name}()`)}.`,
    mcp && `MCP: ${code(mcp.name)}${mcp.op ? ` with ${code(`op: "${mcp.op}"`)}` : ""}.`,
    runs === "caller" && "It needs no browser.",
  ];
  return [
    `### jevtab ${commandWords(name, method).join(" ")}`,
    `${summary} ${where.filter(Boolean).join(" ")}`,
    rows.length > 0 && table(["Field", "CLI", "Meaning"], rows),
    `Result: ${resultFields(name)}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function limits(): string[][] {
  const files = SOURCES.flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .sort()
      .map((name) => join(root, name)),
  );
  return files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(LIMIT)])
    .map(([, comment = "", expression = ""]) => {
      const value = expression.split("*").reduce((product, factor) => product * Number(factor.replaceAll("_", "")), 1);
      if (Number.isNaN(value)) throw new Error(`A limit must be a product of numbers: ${expression}`);
      const meaning = comment.replace(/\s+\*\s+/g, " ").trim();
      return [meaning.charAt(0).toUpperCase() + meaning.slice(1), value.toLocaleString("en-US")];
    });
}

export function reference(): string {
  const errors = Object.entries(ERRORS).map(([name, [type, fix]]) => [code(name), type, String(EXIT_CODES[type]), fix]);
  const sections = [
    INTRODUCTION,
    "## Methods",
    ...(Object.entries(catalog) as [MethodName, CatalogEntry][]).map(([name, method]) => methodSection(name, method)),
    "## Errors",
    table(["Code", "Type", "Exit code", "Usual fix"], errors),
    "## Limits",
    table(["Limit", "Value"], limits()),
  ];
  return `${sections.join("\n\n")}\n`;
}

if (process.argv[1]?.endsWith("reference.ts")) writeFileSync("docs/reference.md", reference());
