import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";

const FUNCTION_START = /^export (async )?function .*\{$/gm;

/** Seeded changes to a project copy's core, each in another file, that make one exported function throw. */
export function breakingChanges({ root, git }, count, seed) {
  const sites = git("ls-files", "packages/core/src")
    .trim()
    .split("\n")
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }))
    .filter(({ text }) => text.search(FUNCTION_START) >= 0);
  const [chosen] = fc.sample(fc.shuffledSubarray(sites, { minLength: count, maxLength: count }), { seed, numRuns: 1 });
  return chosen.map(({ path, text }, place) => {
    const starts = [...text.matchAll(FUNCTION_START)];
    const { index, 0: line } = starts[place % starts.length];
    const end = index + line.length;
    return { path, text, broken: `${text.slice(0, end)}\n  throw new Error("broken");${text.slice(end)}` };
  });
}

/** Gives the test files that import a file, directly or not. A bundler finds them, with no code of the selector's. */
export async function importersIn({ root, git }) {
  const tests = git("ls-files", "tests/*.test.ts").trim().split("\n");
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: tests,
    outdir: "unwritten",
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "node",
    packages: "external",
    external: ["*/dist/index.js"],
    logLevel: "silent",
  });
  const reach = (test) => {
    const found = new Set([test]);
    for (const file of found)
      for (const { path, external } of metafile.inputs[file].imports) if (!external) found.add(path);
    return found;
  };
  const reached = tests.map((test) => [test, reach(test)]);
  return (path) => reached.filter(([, files]) => files.has(path)).map(([test]) => test);
}
