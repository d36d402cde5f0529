import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { dig, type Format, lineEndOf, splice } from "./format.ts";
import { Untouched } from "./untouched.ts";

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (thrown) {
    if (!(thrown instanceof ParseError)) throw thrown;
    throw new Untouched("unparsable", `line ${thrown.lineNumber}: ${thrown.message}`);
  }
}

interface Definition {
  path: (string | number)[];
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

/** Every table and key, each with its full path, in the order of the file. */
function definitions(text: string): Definition[] {
  const within = (parent: Definition["path"], nodes: Definition["node"][]): Definition[] =>
    nodes.flatMap((node) => {
      const path = node.type === "TOMLTable" ? node.resolvedKey : [...parent, ...getStaticTOMLValue(node.key)];
      return [{ path, node }, ...(node.type === "TOMLTable" ? within(path, node.body) : [])];
    });
  return within([], parse(text).body[0].body);
}

function nodeAt(text: string, path: string[]): Definition["node"] | undefined {
  return definitions(text).find((definition) => isDeepStrictEqual(definition.path, path))?.node;
}

function valueRange(text: string, path: string[]): [number, number] | undefined {
  const node = nodeAt(text, path);
  return node?.type === "TOMLKeyValue" ? node.value.range : undefined;
}

/** Cuts a table or key with the line end before it. A table also takes the line end after it, as `add` wrote it. */
function cut(text: string, { type, range: [start, end] }: Definition["node"]): string {
  const before = text.slice(0, start).replace(/\r?\n[ \t]*$/, "");
  const after = text.slice(end).replace(/^[ \t]*(#[^\r\n]*)?/, "");
  const rest = after.replace(/^\r?\n/, "");
  const ownsLineEnd = type === "TOMLTable" && (before === "" || before.endsWith("\n") || rest === "");
  return `${before}${ownsLineEnd ? rest : after}`;
}

/** Strings, numbers and lists of them are written alike in JSON and TOML. */
const sourceOf = (value: unknown): string => JSON.stringify(value);

export const toml: Format = {
  empty: "",
  sourceOf,

  valueAt: (text, path) => dig(getStaticTOMLValue(parse(text)), path),

  sourceAt(text, path) {
    const range = valueRange(text, path);
    return range && text.slice(...range);
  },

  put(text, path, source) {
    const range = valueRange(text, path);
    if (range) return splice(text, ...range, source);
    const table = nodeAt(text, path.slice(0, -1));
    if (table?.type !== "TOMLTable") throw new Untouched("unparsable", `"${path.at(-2)}" is not a table of its own`);
    const headerEnd = table.range[0] + text.slice(table.range[0]).search(/\r?\n|$/);
    return splice(text, headerEnd, headerEnd, `${lineEndOf(text)}${path.at(-1)} = ${source}`);
  },

  add(text, path, entry) {
    const keys = Object.entries(entry).map(([key, value]) => `${key} = ${sourceOf(value)}`);
    const table = [...(text === "" ? [] : [""]), `[${path.join(".")}]`, ...keys, ""].join(lineEndOf(text));
    return { text: `${text}${table}`, added: { parents: 0 } };
  },

  remove(text, path) {
    const inside = definitions(text).filter((definition) => path.every((key, depth) => definition.path[depth] === key));
    const outermost = inside.filter(({ node }) => !inside.some((other) => other.node === node.parent));
    return outermost.reduceRight((rest, { node }) => cut(rest, node), text);
  },
};
