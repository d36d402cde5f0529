import type * as z from "zod";
import { actMethods } from "./act.ts";
import { codeMethods } from "./code.ts";
import { decideMethods } from "./decide.ts";
import { observeMethods } from "./observe.ts";
import { readMethods } from "./read.ts";
import { runMethods } from "./run.ts";
import { statusMethods } from "./status.ts";
import { tabMethods } from "./tabs.ts";

/** The method table: the one source of the library's functions, the CLI's commands, the MCP tools and the reference. */
export const methods = {
  ...statusMethods,
  ...tabMethods,
  ...observeMethods,
  ...decideMethods,
  ...actMethods,
  ...runMethods,
  ...readMethods,
  ...codeMethods,
};

type Table = typeof methods;
export type MethodName = keyof Table;

/** What a caller passes. */
export type Input<N extends MethodName> = z.input<Table[N]["input"]>;
/** What a handler receives: the input, validated and with its defaults. */
export type Arguments<N extends MethodName> = z.output<Table[N]["input"]>;
export type Output<N extends MethodName> = z.output<Table[N]["output"]>;
