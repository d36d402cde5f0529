import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "dist/extension";

export async function buildExtension() {
  await build({
    entryPoints: { worker: "extension/src/worker/index.ts", content: "extension/src/content/index.ts" },
    outdir: OUT,
    bundle: true,
    target: "chrome125",
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "warning",
  });
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  const manifest = JSON.parse(await readFile("extension/manifest.json", "utf8"));
  await writeFile(`${OUT}/manifest.json`, JSON.stringify({ ...manifest, version }, null, 2));
}
