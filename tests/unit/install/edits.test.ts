import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { addBlock, removeBlock } from "../../../scripts/install/edit/block.ts";
import { editBytes } from "../../../scripts/install/edit/encoding.ts";
import { addEntry, entryIn, removeEntry } from "../../../scripts/install/edit/entry.ts";

const server = { command: '/home/김 100%/it\'s \\ "here"/jevtab', args: ["mcp"] };
const itemFor = (path, at) => ({ kind: "entry", owner: "Test", path, at, server, settings: { type: "stdio" } });
const JSON_ITEM = itemFor("mcp.json", ["mcpServers", "jevtab"]);
const TOML_ITEM = itemFor("config.toml", ["mcp_servers", "jevtab"]);
const SEEDED = { seed: 8, numRuns: 500 };

/** Adds the entry, checks it, lets the user edit the file, and removes the entry again. */
function thereAndBack(text, item, userEdit = (edited) => edited) {
  const added = addEntry(text, item);
  expect(entryIn(added.text, item)).toMatchObject(server);
  expect(addEntry(added.text, item, added.undo).text).toBe(added.text);
  return removeEntry(userEdit(added.text), item, JSON.parse(JSON.stringify(added.undo)));
}

describe("a JSON config", () => {
  test.each([
    undefined,
    "",
    "\n",
    "{}",
    "{ }",
    "{\n}\n",
    '{"a":1}',
    '{"mcpServers":{}}',
    '{\n\t"mcpServers": {\n\t\t"other": { "command": "x" }\n\t}\n}',
    '{\r\n  // mine\r\n  "mcpServers": {\r\n    "other": {}, // kept\r\n  },\r\n}\r\n',
    '/* head */ {\n  "a": "//" // why\n  // more\n} // tail',
    '{\n  "mcpServers": {\n    // none yet\n  }\n}',
    '{"mcpServers": {"a": 1}, "mcpServers": {"b": 12345678901234567890}}',
    '{"mcpServers": {"jevtab": {"command": "npx", "args": [ "jevtab", /* mine */ "mcp" ], "env": {"A": "1"}}}}',
    '{"mcpServers": {"jevtab": {"command": "old"}}}',
  ])("comes back byte for byte: %j", (text) => {
    expect(thereAndBack(text, JSON_ITEM)).toBe(text);
  });

  test("gets the entry in its own indentation and line ends", () => {
    expect(addEntry('{\r\n\t"a": 1 // why\r\n}\r\n', { ...JSON_ITEM, server: { command: "j", args: [] } }).text).toBe(
      '{\r\n\t"a": 1, // why\r\n\t"mcpServers": {\r\n\t\t"jevtab": {\r\n\t\t\t"command": "j",\r\n\t\t\t"args": [],\r\n\t\t\t"type": "stdio"\r\n\t\t}\r\n\t}\r\n}\r\n',
    );
  });

  test("of any layout keeps its data, and comes back byte for byte", () => {
    const gap = fc.constantFrom("", " ", "\n", "\r\n\t", " /* , } */ ", " // }, \n", " /* 😀 */");
    const objectOf = (value, keys) =>
      fc
        .tuple(fc.uniqueArray(fc.constantFrom(...keys)), fc.infiniteStream(gap), fc.infiniteStream(value), fc.boolean())
        .map(([names, gaps, values, trailingComma]) => {
          const space = () => gaps.next().value;
          const properties = names.map((name) => `${space()}"${name}"${space()}:${values.next().value}${space()}`);
          return `{${properties.join(",")}${trailingComma && names.length > 0 ? "," : ""}${space()}}`;
        });
    const leaf = objectOf(fc.constantFrom("1", '"a,}//"', "[]"), ["a", "b"]);
    const item = itemFor("settings.json", ["mcp", "servers", "jevtab"]);
    fc.assert(
      fc.property(objectOf(objectOf(leaf, ["servers", "x"]), ["mcp", "y", "z"]), (text) => {
        expect(parseJsonc(addEntry(text, item).text)).toMatchObject(parseJsonc(text));
        expect(thereAndBack(text, item)).toBe(text);
      }),
      SEEDED,
    );
  });

  test("keeps a server that the user added beside ours, in the parent that setup made", () => {
    const rewrite = (text) => {
      const config = JSON.parse(text);
      return JSON.stringify({ ...config, mcpServers: { ...config.mcpServers, theirs: { command: "t" } }, later: 2 });
    };
    expect(thereAndBack(undefined, JSON_ITEM, rewrite)).toBe('{"mcpServers":{"theirs":{"command":"t"}},"later":2}');
  });

  test("does not lose its brace to a comment that stood before the entry", () => {
    const text = `{"mcpServers": {"a": 1, // why\n"jevtab": {"command": "j"} }}`;
    expect(parseJsonc(removeEntry(text, JSON_ITEM, { command: "j" }))).toEqual({ mcpServers: { a: 1 } });
  });

  test("keeps an entry that the user has pointed elsewhere, also across another setup", () => {
    const { text, undo } = addEntry("{}", JSON_ITEM);
    const theirs = text.replace(JSON.stringify(server.command), '"npx"');
    expect(removeEntry(theirs, JSON_ITEM, undo)).toBe(theirs);
    const again = addEntry(theirs, JSON_ITEM, undo);
    expect(entryIn(removeEntry(again.text, JSON_ITEM, again.undo), JSON_ITEM)).toEqual(entryIn(theirs, JSON_ITEM));
  });

  test("keeps flags that the user added to our entry", () => {
    const text = JSON.stringify({ mcpServers: { jevtab: { ...server, args: ["mcp", "--profile-id", "a1"] } } });
    expect(addEntry(text, JSON_ITEM, {}).text).toBe(text);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', /line 3/],
    ['{"a": ', /line 1/],
    ["[]", /not an object/],
    ['{"mcpServers": []}', /"mcpServers" is not an object/],
    ['{"mcpServers": {"jevtab": null}}', /is not an object/],
  ])("that is %j is refused with the cause", (text, cause) => {
    expect(() => addEntry(text, JSON_ITEM)).toThrow(cause);
  });
});

describe("a TOML config", () => {
  test.each([
    undefined,
    "",
    'model = "o3"',
    'model = "o3" # why\n',
    '# mine\r\n[mcp_servers.other]\r\ncommand = "x"\r\n\r\n# last words\r\n',
    'note = """\n[mcp_servers.jevtab]\ncommand = "in a string"\n"""\n',
    "[mcp_servers.\"jevtab\"] # mine\ncommand = 'npx'\n\n[mcp_servers.jevtab.env]\nA = '1'\n",
    "[mcp_servers.jevtab]\ncommand = 'npx'\nargs = [\n  'jevtab', # mine\n  'mcp',\n]",
  ])("comes back byte for byte: %j", (text) => {
    expect(thereAndBack(text, TOML_ITEM)).toBe(text);
  });

  test("keeps the tables that were added after ours, and loses those below ours", () => {
    const later = '\n# mine\n[projects."/a"]\ntrust_level = "trusted"\n';
    const userEdit = (text) => `${text}\n[mcp_servers.jevtab.env]\nA = "1"\n${later}`;
    expect(thereAndBack('model = "o3"\n', TOML_ITEM, userEdit)).toBe(`model = "o3"\n${later}`);
  });

  test.each(["model = ", 'mcp_servers = { other = { command = "x" } }'])("that is %j is refused", (text) => {
    expect(() => addEntry(text, TOML_ITEM)).toThrow(/line \d/);
  });
});

describe("a marked block", () => {
  test("leaves any text as it was, or no file where there was none", () => {
    const text = fc.array(fc.constantFrom("a", "\n", "\r\n", "\r", " ", "한")).map((parts) => parts.join(""));
    fc.assert(
      fc.property(fc.option(text, { nil: undefined }), (own) => {
        const added = addBlock(addBlock(own, "old"), "one\ntwo");
        expect(added).toBe(addBlock(own, "one\ntwo"));
        expect(removeBlock(added)).toBe(own);
      }),
      SEEDED,
    );
  });

  test("keeps the lines that were written after it", () => {
    expect(removeBlock(`${addBlock("mine", "ours")}later\n`)).toBe("mine\nlater\n");
    expect(removeBlock(`${addBlock(undefined, "ours")}later\n`)).toBe("later\n");
  });

  test("with one marker gone takes none of the user's text with it", () => {
    const damaged = `${addBlock("mine", "ours").replace("<!-- jevtab:end -->", "")}later`;
    expect(() => removeBlock(damaged)).toThrow(expect.objectContaining({ reason: "markers" }));
  });
});

describe("a file's encoding", () => {
  test.each([
    ["UTF-8", (text) => Buffer.from(text)],
    ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("stays %s", (_, encode) => {
    expect(editBytes(encode("한글"), (text) => `${text}!`)).toEqual(encode("한글!"));
  });

  test("that would be damaged stops the edit", () => {
    const edit = () => editBytes(Buffer.from("café", "latin1"), (text) => `${text}!`);
    expect(edit).toThrow(expect.objectContaining({ reason: "encoding" }));
  });
});
