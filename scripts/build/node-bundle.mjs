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

/** What the bundles of the host, the library and the CLI have in common. */
export const NODE_BUNDLE = {
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  external: ["@napi-rs/keyring"],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  plugins: [precomputed(/protocol[\\/](catalog|version)\.ts$/)],
  logLevel: "warning",
};
