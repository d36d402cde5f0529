import { chmod, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

/** Replaces a module of plain data with the data itself, so that nothing it imports has to load at run time. */
function precomputed(filter) {
  return {
    name: "precomputed",
    setup: (bundler) =>
      bundler.onLoad({ filter }, async ({ path }) => {
        const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", write: false });
        const exports = await import(
          `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
        );
        const lines = Object.entries(exports).map(
          ([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`,
        );
        return { contents: lines.join("\n") };
      }),
  };
}

export async function buildHost() {
  await build({
    entryPoints: {
      cli: "native-host/src/cli/index.ts",
      host: "native-host/src/host/index.ts",
      index: "native-host/src/index.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    external: ["@napi-rs/keyring"],
    // Bundled CommonJS libraries require Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    plugins: [precomputed(/protocol[\\/](catalog|version)\.ts$/)],
    logLevel: "warning",
  });
  await writeFile("dist/cli.js", `#!/usr/bin/env node\n${await readFile("dist/cli.js", "utf8")}`);
  await chmod("dist/cli.js", 0o755);
}
