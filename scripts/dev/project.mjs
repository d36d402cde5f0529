import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The developer commands run on a fresh clone, so nothing here imports a package.

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** Runs a program in view, and ends this process if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (error) console.error(`${program} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function runBin(path, args, options) {
  run(process.execPath, [join("node_modules", path), ...args], options);
}

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function installedVersion(folder) {
  const manifest = join(folder, "package.json");
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).version : undefined;
}

export function ensureDependencies() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const needed = Object.entries(packages).filter(([folder, { optional }]) => folder !== "" && !optional);
  if (needed.every(([folder, { version }]) => installedVersion(folder) === version)) return;
  console.error("Installing the dependencies…");
  run("npm ci --include=dev --ignore-scripts", [], { shell: true });
}

export function ensureBuilt() {
  ensureDependencies();
  const sources = ["extension", "native-host", "packages", "scripts", "package.json", "package-lock.json"];
  if (changedAt("dist/types") < Math.max(...sources.map(changedAt))) run(process.execPath, ["scripts/build/index.mjs"]);
}
