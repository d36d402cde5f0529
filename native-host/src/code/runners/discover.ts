import { posix } from "node:path";
import picomatch from "picomatch";
import type { ImportGraph } from "../imports/graph.ts";
import { foldersOf, type Manifests } from "../imports/manifests.ts";
import type { Repository } from "../repository/repository.ts";
import { generated } from "../repository/skip.ts";
import { isCode, languageOf } from "../syntax/languages.ts";
import { type RunnerConfig, readConfig } from "./config.ts";
import { RUNNERS, type Runner, type RunnerName } from "./runners.ts";

export interface TestFile {
  path: string;
  kind: "runtime" | "types";
  /** Absent where no known runner claims the file. */
  runner?: RunnerName;
  /** Where its command runs. */
  folder: string;
  config?: string;
  /** Files that bear on it without being imported: its configuration, setup files and package. */
  preloaded: string[];
}

interface Config extends RunnerConfig {
  path: string;
  runner: RunnerName;
  includes(path: string): boolean;
}

const TYPE_TEST = /\.(test|spec)-d\.[cm]?tsx?$/i;
const USUAL_NAMES = [
  TYPE_TEST,
  /(^|\/)__tests__\/(?!.*(fixtures|mocks|helpers|utils)).*\.[cm]?[jt]sx?$|[._-](test|spec)\.[cm]?[jt]sx?$|(^|\/)test(-[^/]+)?\.[cm]?js$/i,
  /(^|\/)(test_[^/]*|[^/]*_test)\.py$/,
  // The tests of other languages, so that they are not passed over in silence.
  /(_test\.(go|exs|dart|cc|cpp|rb)|_spec\.rb|Tests?\.(java|kt|cs|php|swift))$|(^|\/)tests\/[^/]+\.rs$/,
];
const OTHER_RUNNERS = /^(mocha|ava|tap|tape|uvu|jasmine|bun:test|tsd|cypress)$/;
const LOCKFILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "uv.lock", "poetry.lock", "requirements.txt"];
const ENTRIES = Object.entries(RUNNERS) as [RunnerName, Runner][];

export function isTestPath(path: string): boolean {
  return USUAL_NAMES.some((pattern) => pattern.test(path));
}

function configsIn(repository: Repository, manifests: Manifests): Config[] {
  const named = [...repository.files].flatMap((path) =>
    ENTRIES.filter(([, { config }]) => config?.test(posix.basename(path))).map(([runner]) => ({ path, runner })),
  );
  const inline = manifests.packages
    .filter(({ jest }) => jest)
    .map(({ folder }) => ({ path: posix.join(folder, "package.json"), runner: "jest" as const }));
  const configs = [...named, ...inline].map(({ path, runner }) => {
    const config = readConfig({ path, text: repository.text(path) ?? "" });
    const globs = config.patterns.filter((pattern) => /^[^!]/.test(pattern)).map((pattern) => `**/${pattern}`);
    return { ...config, path, runner, includes: picomatch(globs, { dot: true }) };
  });
  // vitest.config outranks vite.config in one folder.
  return configs.sort((a, b) => Number(/(^|\/)vite\./.test(a.path)) - Number(/(^|\/)vite\./.test(b.path)));
}

/** Finds the test files, and who runs each. */
export function discoverTests(repository: Repository, manifests: Manifests, graph: ImportGraph): TestFile[] {
  const byFolder = new Map<string, Config[]>();
  for (const config of configsIn(repository, manifests)) {
    byFolder.set(posix.dirname(config.path), [...(byFolder.get(posix.dirname(config.path)) ?? []), config]);
  }

  function runnerOf(path: string, configs: Config[]): RunnerName | undefined {
    if (languageOf(path) !== "javascript") return path.endsWith(".py") ? "pytest" : undefined;
    const imported = graph.outline(path).imports.map(({ specifier }) => specifier.replace("@jest/globals", "jest"));
    const [declared] = ENTRIES.find(([, runner]) => imported.includes(runner.package ?? "")) ?? [];
    if (declared || imported.some((name) => OTHER_RUNNERS.test(name))) return declared;
    const claiming = configs.find(
      (config) => config.includes(path) || (config.testFolder && path.startsWith(`${config.testFolder}/`)),
    );
    const configured = claiming ?? configs.find(({ path: file }) => /(vitest|jest)\.config/.test(file));
    const installed = manifests
      .around(path)
      .flatMap(({ scripts, dependencies, devDependencies }) =>
        ENTRIES.filter(
          ([, { package: name = "", script }]) =>
            name in dependencies || name in devDependencies || script?.test(Object.values(scripts).join("\n")),
        ),
      );
    return configured?.runner ?? installed[0]?.[0];
  }

  return [...repository.files].flatMap((path): TestFile[] => {
    const folders = foldersOf(path);
    const configs = folders.flatMap((folder) => byFolder.get(folder) ?? []);
    const included = isCode(path) && configs.some((config) => config.includes(path));
    if (generated(path) || !(isTestPath(path) || included)) return [];
    const runner = runnerOf(path, configs);
    const config = configs.find((found) => found.runner === runner);
    const folder =
      (runner === "pytest"
        ? config && posix.dirname(config.path)
        : manifests.around(config?.path ?? path)[0]?.folder) ?? ".";
    const setup = config?.setup.flatMap((file) => foldersOf(config.path).map((above) => posix.join(above, file))) ?? [];
    const manifestFiles = folders.flatMap((above) =>
      ["package.json", ...LOCKFILES].map((name) => posix.join(above, name)),
    );
    const preloaded = [...(config ? [config.path] : []), ...setup, ...manifestFiles].filter((file) =>
      repository.files.has(file),
    );
    return [
      { path, kind: TYPE_TEST.test(path) ? "types" : "runtime", runner, folder, config: config?.path, preloaded },
    ];
  });
}
