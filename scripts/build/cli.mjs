import { mkdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build, transform } from "esbuild";
import { NODE_BUNDLE } from "./node-bundle.mjs";

// A CLI call is mostly Node's start, and CommonJS starts about 10 ms sooner than ES modules do. esbuild splits only ES
// modules into chunks, so each chunk is converted afterwards.

const TO_COMMONJS = {
  format: "cjs",
  minifyWhitespace: true,
  lineLimit: NODE_BUNDLE.lineLimit,
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "moduleUrl" },
};
const MODULE_URL = 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;\n';

export async function buildCli() {
  const { outputFiles } = await build({
    ...NODE_BUNDLE,
    entryPoints: { cli: "native-host/src/cli/index.ts" },
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  await mkdir(NODE_BUNDLE.outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, TO_COMMONJS);
    const isEntry = basename(path) === "cli.cjs";
    const head = `${isEntry ? "#!/usr/bin/env node\n" : ""}"use strict";\n${code.includes("moduleUrl") ? MODULE_URL : ""}`;
    await writeFile(path, head + code, { mode: isEntry ? 0o755 : 0o644 });
  }
}
