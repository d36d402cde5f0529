import * as z from "zod";
import { asks, maxCalls } from "../../judge/asks.ts";
import {
  askFilesResult,
  askResult,
  checkDiffResult,
  findFilesResult,
  locateResult,
  selectTestsResult,
} from "../code-results.ts";
import { goal } from "../fields.ts";
import type { Method } from "../method.ts";

const path = z
  .string()
  .min(1)
  .max(1000)
  .regex(/^[^\0]*$/, "must hold no NUL");
const paths = z.array(path).max(1000).meta({ flag: "path", placeholder: "PATH" });
const base = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\0]*$/, "must hold no NUL")
  .meta({ placeholder: "REF" });
const askList = asks.describe("What to ask, as for `jevtab ask`.").meta({ flag: "ask" });
const budget = (calls: number) =>
  maxCalls.default(calls).describe("The most requests to Jev. What it cuts off is reported as unjudged.");

const OWN = { runs: "caller", toolset: "code" } as const;
const ASKS =
  'asks: {intent:"verify",claims:{id:text}} | {intent:"classify",labels} | {intent:"rate",question,levels} | {intent:"locate",goal}.';

export const codeMethods = {
  codeAsk: {
    ...OWN,
    command: "code ask",
    summary: "One judgment over a note, some files, their earlier versions and a command's output.",
    mcp: {
      name: "jev_ask",
      effect: "destroys",
      description: `One judgment over a note (state), up to 20 files, their versions at base, and a command's output (only if the user allowed commands), without reading them yourself. For a short file or an exact string, read or grep. Jev cannot write, count, or follow several hops. ${ASKS}`,
    },
    input: z.strictObject({
      state: z.string().max(20_000).optional().describe("A note that Jev should know."),
      paths: paths.default([]).describe("Files to show, 20 at most."),
      base: base.optional().describe("Also show the files as they were at this commit."),
      command: z.string().min(1).max(4000).optional().describe("A shell command whose output to show."),
      asks: askList,
      max_calls: budget(10),
    }),
    output: askResult,
  },
  codeAskFiles: {
    ...OWN,
    command: "code ask-files",
    summary: "Put the same questions to each of many files.",
    mcp: {
      name: "jev_ask_files",
      effect: "reads",
      description: `Put the same asks to each file alone (paths: files, folders, globs; 255 files at most), to sort out which to read. For a literal string, grep. Jev sees one file at a time, and cannot compare, count or write. ${ASKS}`,
    },
    input: z.strictObject({
      paths: paths.min(1).describe("Files, folders or globs."),
      asks: askList,
      max_calls: budget(255),
    }),
    output: askFilesResult,
  },
  codeFindFiles: {
    ...OWN,
    command: "code find-files",
    summary: "Find the file that serves a goal.",
    mcp: {
      name: "jev_find_files",
      effect: "reads",
      description:
        "Find the file that does something, from a goal of five words or more. keywords are words that its code may hold. If you know a symbol or a string, grep. Jev sees names and short passages, and cannot trace calls.",
    },
    input: z.strictObject({
      goal: goal.describe("What the file does."),
      keywords: z
        .array(z.string().max(200))
        .max(50)
        .default([])
        .describe("A word that the file may hold.")
        .meta({ flag: "keyword" }),
      scope: z.union([path, paths]).optional().describe("The folder or glob to search.").meta({ placeholder: "PATH" }),
      exclude: paths
        .default([])
        .describe("A folder or glob to leave out.")
        .meta({ flag: "exclude", placeholder: "PATH" }),
      effort: z.enum(["quick", "default", "thorough"]).default("default").describe("How much Jev is shown."),
      max_calls: budget(12),
    }),
    output: findFilesResult,
  },
  codeLocateInFile: {
    ...OWN,
    command: "code locate-in-file",
    summary: "Find the lines of a large file that serve a goal.",
    positionals: ["path"],
    mcp: {
      name: "jev_locate_in_file",
      effect: "reads",
      description:
        "Give the declaration or section of a file over 19 KB that serves a goal, as path:start-end. Read a smaller file whole, and grep for a known name. Jev picks one place; it cannot list every use.",
    },
    input: z.strictObject({
      path: path.describe("The file."),
      goal: goal.max(1000).describe("What to find."),
      max_calls: budget(6),
    }),
    output: locateResult,
  },
  codeCheckDiff: {
    ...OWN,
    command: "code check-diff",
    summary: "Check uncommitted changes for risk, outdated docs or a broken specification.",
    positionals: ["check"],
    mcp: {
      name: "jev_check_diff",
      effect: "reads",
      description:
        "Check the changes since base (default HEAD, with untracked files). risk grades each changed unit; docs finds Markdown that they outdate; spec checks the ### REQ- sections of spec_path. Read a small diff yourself. Findings are leads: Jev runs nothing and proves nothing.",
    },
    input: z
      .strictObject({
        check: z.enum(["risk", "docs", "spec"]).describe("What to check."),
        base: base.default("HEAD").describe("The commit to compare with."),
        spec_path: path
          .optional()
          .describe("For `spec`: a Markdown file with `### REQ-` sections.")
          .meta({ placeholder: "PATH" }),
        max_calls: budget(100),
      })
      .refine(({ check, spec_path }) => check !== "spec" || spec_path, {
        path: ["spec_path"],
        error: "is needed for the spec check",
      }),
    output: checkDiffResult,
  },
  codeSelectTests: {
    ...OWN,
    command: "code select-tests",
    summary: "Give the commands that run the tests which a change may affect.",
    mcp: {
      name: "jev_select_tests",
      effect: "reads",
      description:
        "Give the commands for the tests that the changes since base may affect (vitest, jest, node, Playwright, pytest); it runs nothing. paths narrows the candidates. If the suite is quick, run it all. It follows imports only, so it misses tests that reach code through a build, a process or the network.",
    },
    input: z.strictObject({
      base: base.default("HEAD").describe("The commit to compare with."),
      paths: paths.default([]).describe("Candidate tests: files, folders or globs."),
      witnesses: z.boolean().default(true).describe("Whether to report changed exports that no test reaches."),
      max_calls: budget(100),
    }),
    output: selectTestsResult,
  },
} satisfies Record<string, Method>;
