import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { NODE_BUNDLE } from "./node-bundle.mjs";

// A CLI call is mostly Node's start. CommonJS starts about 10 ms sooner than ES modules do, and one file 6 ms sooner
// than seven. esbuild splits only ES modules into chunks, so the chunks are converted afterwards, and those that every
// call loads are joined to the entry. The others reach them through its exports.

const ENTRY = "cli.cjs";
const TO_COMMONJS = {
  format: "cjs",
  minifyWhitespace: true,
  lineLimit: NODE_BUNDLE.lineLimit,
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "moduleUrl" },
  logLevel: "warning",
};
const MODULE_URL = 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;\n';

/** Commander loads `child_process`, a millisecond of every call, for a kind of subcommand that Jevtab does not have. */
const SPAWN_WHEN_USED = {
  name: "spawn-when-used",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: "lazy" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `exports.spawn = (...given) => require("${path}").spawn(...given);`,
    }));
  },
};

/** The chunks that the entry imports before it runs. */
function chunksAtStart({ outputs }) {
  const paths = new Set([`${NODE_BUNDLE.outdir}/${ENTRY}`]);
  for (const path of paths) {
    for (const imported of outputs[path].imports) {
      if (!imported.external && imported.kind === "import-statement") paths.add(imported.path);
    }
  }
  return [...paths].map((path) => basename(path));
}

async function joined(names, sources) {
  const fromMemory = (bundler) => {
    bundler.onResolve({ filter: /^\.\// }, ({ path }) =>
      names.includes(basename(path)) ? { path: `${basename(path)}.mjs`, namespace: "chunk" } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({
      contents: sources.get(basename(path, ".mjs")),
    }));
  };
  const { outputFiles } = await build({
    ...TO_COMMONJS,
    stdin: { contents: names.map((name) => `export * as "${name}" from "./${name}";`).join("\n") },
    bundle: true,
    platform: "node",
    plugins: [{ name: "chunks", setup: fromMemory }],
    write: false,
  });
  return outputFiles[0].text;
}

export async function buildCli() {
  const { outputFiles, metafile } = await build({
    ...NODE_BUNDLE,
    entryPoints: { cli: "native-host/src/cli/index.ts" },
    outExtension: { ".js": ".cjs" },
    plugins: [...NODE_BUNDLE.plugins, SPAWN_WHEN_USED],
    metafile: true,
    write: false,
  });
  const sources = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const atStart = chunksAtStart(metafile);
  const codeOf = async (name) => {
    if (name === ENTRY) return joined(atStart, sources);
    if (atStart.includes(name)) return `module.exports = require("./${ENTRY}")["${name}"];\n`;
    return (await transform(sources.get(name), TO_COMMONJS)).code;
  };
  await mkdir(NODE_BUNDLE.outdir, { recursive: true });
  for (const name of sources.keys()) {
    const code = await codeOf(name);
    const head = `${name === ENTRY ? "#!/usr/bin/env node\n" : ""}"use strict";\n${code.includes("moduleUrl") ? MODULE_URL : ""}`;
    await writeFile(join(NODE_BUNDLE.outdir, name), head + code, { mode: name === ENTRY ? 0o755 : 0o644 });
  }
}
