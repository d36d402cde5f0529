import { cp, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "dist/extension";
const PAGES = ["popup", "panel", "prompt"];
const OPTIONS = {
  outdir: OUT,
  bundle: true,
  target: "chrome125",
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: "warning",
};

const shell = (page) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Jevtab</title>
<link rel="icon" href="icons/on-32.png">
<link rel="stylesheet" href="pages.css">
<script type="module" src="${page}.js"></script>
<body class="${page}"></body>
</html>
`;

export async function buildExtension() {
  const pages = Object.fromEntries(PAGES.map((page) => [page, `extension/src/ui/${page}/index.tsx`]));
  await Promise.all([
    build({
      ...OPTIONS,
      entryPoints: { worker: "extension/src/worker/index.ts", content: "extension/src/content/index.ts" },
      // A service worker has no DOM, which some libraries' browser builds use as they load.
      conditions: ["worker"],
    }),
    build({
      ...OPTIONS,
      entryPoints: { ...pages, pages: "extension/src/ui/styles/index.css" },
      format: "esm",
      splitting: true,
    }),
  ]);
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  const manifest = JSON.parse(await readFile("extension/manifest.json", "utf8"));
  await Promise.all([
    writeFile(`${OUT}/manifest.json`, JSON.stringify({ ...manifest, version }, null, 2)),
    ...PAGES.map((page) => writeFile(`${OUT}/${page}.html`, shell(page))),
    ...["_locales", "icons"].map((folder) => cp(`extension/${folder}`, `${OUT}/${folder}`, { recursive: true })),
  ]);
}
