import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureBuilt } from "../dev/project.mjs";

/**
 * To prepare `npm install -g git+URL`, npm runs a second, global install in its temporary clone. That one replaces the
 * package's folder, dependencies and all, by a link to the clone, which npm then deletes. This gives that link's path.
 */
function linkToClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(process.cwd()).startsWith("git-clone")) return undefined;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/jevtab");
  return existsSync(folder) && realpathSync(folder) === realpathSync(".") ? folder : undefined;
}

function copyDependencies(folder) {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  for (const [path, { dev }] of Object.entries(packages)) {
    if (path && !dev && existsSync(path)) cpSync(path, join(folder, path), { recursive: true });
  }
}

// The link goes at once, because npm may still be unpacking dependencies through it.
const globalFolder = linkToClone();
if (globalFolder) {
  unlinkSync(globalFolder);
  mkdirSync(globalFolder, { recursive: true });
}

// npm hands its own settings down to this script. Under `npm install -g` or `npm pack --dry-run`, they would keep the
// build's tools from being installed here.
for (const name of Object.keys(process.env)) {
  if (/^npm_config_(global|location|prefix|dry_run)$/i.test(name)) delete process.env[name];
}
ensureBuilt();
if (globalFolder) copyDependencies(globalFolder);
