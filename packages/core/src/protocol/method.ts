import type * as z from "zod";

/** How a field of a method's input appears to callers. Set it with `.meta()`; `.describe()` gives the flag's help. */
export interface FieldForm {
  /** The CLI flag, where it is not the field's name in kebab-case: `value` for `values`. */
  flag?: string;
  /** The word that stands for the flag's argument in help: `FILE`. */
  placeholder?: string;
  /** On the CLI a record is given as repeated `NAME=TEXT`. Otherwise objects are JSON, and lists repeat the flag. */
  pairs?: boolean;
  /** On the CLI and in the library, a string here is the path of a JSON file (`-` is stdin). MCP takes it inline. */
  file?: boolean;
  /** `absent`: refused over MCP. `unlisted`: accepted there, but left out of `tools/list` to keep it small. */
  mcp?: "absent" | "unlisted";
}

export interface McpTool {
  /** Methods that name the same tool share it, and the caller chooses by `op`. */
  name: string;
  op?: string;
  /** What an agent reads. Fields have no descriptions in `tools/list`, so say here what is not obvious. */
  description?: string;
  /** Yields all four tool hints. */
  effect: "reads" | "changes" | "destroys";
}

/** One row of the method table. It yields a library function, a CLI command and, with `mcp`, a tool. */
export interface Method {
  /** One sentence, for the CLI's help and the reference. */
  summary: string;
  input: z.ZodObject;
  output: z.ZodType;
  /** The CLI command, where it is not the method's name in kebab-case. Two words make a subcommand. */
  command?: string;
  positionals?: readonly string[];
  mcp?: McpTool;
  /**
   * Where it runs. `host`, the default, needs the browser. `caller` runs in the calling process. `either` runs in the
   * calling process too, but `jevtab mcp` sends it through the host, so that the popup governs it.
   */
  runs?: "host" | "caller" | "either";
  /** For `either`: an input that lacks this field is about a live tab, and goes to the host. */
  liveWithout?: string;
  /** The MCP tool set that holds it. The default is `browser`. */
  toolset?: "browser" | "code";
}
