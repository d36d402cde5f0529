import { posix } from "node:path";
import type { Node } from "@babel/types";
import type { TextFile } from "../repository/skip.ts";
import { childrenOf, literalOf, parseProgram } from "../syntax/javascript.ts";

/** What a runner's configuration says in plain strings. It is parsed, and never evaluated. */
export interface RunnerConfig {
  /** Globs that name test files beyond the usual ones, relative to some folder at or above the configuration. */
  patterns: string[];
  /** Files that run before every test, as the configuration spells them. */
  setup: string[];
  /** Playwright's `testDir`, from the repository's root. */
  testFolder?: string;
}

const PATTERN_KEYS = /(^|\.)(test\.include|testMatch)$/;
const SETUP_KEYS = /(^|\.)(setupFiles|setupFilesAfterEnv|globalSetup)$/;

/** Every string in a piece of code, with the keys that lead to it: `["test.include", "src/*.ts"]`. */
function stringsOf(node: Node, keys = ""): [string, string][] {
  const text = literalOf(node);
  if (text !== undefined) return [[keys, text]];
  if (node.type !== "ObjectProperty") return childrenOf(node).flatMap((child) => stringsOf(child, keys));
  return stringsOf(node.value, `${keys}.${node.key.type === "Identifier" ? node.key.name : literalOf(node.key)}`);
}

export function readConfig({ path, text }: TextFile): RunnerConfig {
  if (/\.(ini|toml|cfg)$/.test(path)) {
    const [, listed = ""] = /^python_files\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+.*)*)/m.exec(text) ?? [];
    return { patterns: listed.match(/[^\s"',[\]]+/g) ?? [], setup: [] };
  }
  let strings: [string, string][] = [];
  try {
    strings = stringsOf(parseProgram(path, path.endsWith(".json") ? `(${text})` : text));
  } catch {
    // The runner would refuse it too. The usual names still find its tests.
  }
  const under = (keys: RegExp): string[] =>
    strings.filter(([key]) => keys.test(key)).map(([, value]) => value.replace(/^(<rootDir>|\.)\//, ""));
  const [testDir] = under(/\.testDir$/);
  return {
    patterns: under(PATTERN_KEYS),
    setup: under(SETUP_KEYS),
    testFolder: testDir && posix.join(path, "..", testDir),
  };
}
