import { literal } from "../../../../packages/core/src/text/pattern.ts";

/** A test file to run, whole or in part. Its path is from the folder in which the command runs. */
export interface Pick {
  path: string;
  tests?: { name: string; line: number }[];
}

export interface Runner {
  /** The package whose import, or presence among the dependencies, gives it away. */
  package?: string;
  /** What gives it away in a package's scripts. */
  script?: RegExp;
  config?: RegExp;
  /** The commands, as lists of arguments. `config` is empty or `["--config", path]`. */
  commands(picks: Pick[], config: string[]): string[][];
  typeCommands?(picks: Pick[], config: string[]): string[][];
}

/** For runners whose name filter applies to every file given: one command for the whole files, and one for each other. */
function filteringByName(start: string[], flag: string): Runner["commands"] {
  return (picks, config) => {
    const whole = picks.filter(({ tests }) => !tests).map(({ path }) => path);
    const partial = picks.flatMap(({ path, tests }) =>
      tests ? [[`${flag}=(^| )(${tests.map(({ name }) => literal(name)).join("|")})$`, path]] : [],
    );
    return [...(whole.length > 0 ? [whole] : []), ...partial].map((rest) => [...start, ...config, ...rest]);
  };
}

export const RUNNERS = {
  vitest: {
    package: "vitest",
    config: /^vite(st)?\.config\.[cm]?[jt]s$/,
    commands: filteringByName(["npx", "vitest", "run"], "--testNamePattern"),
    typeCommands: filteringByName(["npx", "vitest", "run", "--typecheck.only"], "--testNamePattern"),
  },
  jest: {
    package: "jest",
    config: /^jest\.config\.([cm]?[jt]s|json)$/,
    commands: filteringByName(["npx", "jest", "--runTestsByPath"], "--testNamePattern"),
  },
  node: {
    package: "node:test",
    script: /\b(node|tsx)\b.* --test\b/,
    // Its filter skips the subtests of a test that it selects, and differs between Node's versions.
    commands: (picks) => {
      const typed = picks.some(({ path }) => /\.[cm]?tsx?$/.test(path));
      return [[...(typed ? ["npx", "tsx"] : ["node"]), "--test", ...picks.map(({ path }) => path)]];
    },
  },
  playwright: {
    package: "@playwright/test",
    config: /^playwright\.config\.[cm]?[jt]s$/,
    commands: (picks, config) => [
      [
        "npx",
        "playwright",
        "test",
        ...config,
        ...picks.flatMap(({ path, tests }) => tests?.map(({ line }) => `${literal(path)}:${line}`) ?? literal(path)),
      ],
    ],
  },
  pytest: {
    config: /^(pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$/,
    commands: (picks) => [
      [
        "python",
        "-m",
        "pytest",
        ...picks.flatMap(({ path, tests }) => tests?.map(({ name }) => `${path}::${name}`) ?? path),
      ],
    ],
  },
} satisfies Record<string, Runner>;

export type RunnerName = keyof typeof RUNNERS;

/** A command as a POSIX shell reads it. */
export function shellText(argv: string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
