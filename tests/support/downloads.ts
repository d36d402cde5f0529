import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { machineEnv } from "./isolate.ts";

// Other people's pages and programs come from the package registries into a folder that git ignores.

const CACHE = fileURLToPath(new URL("../../.cache/", import.meta.url));

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env: machineEnv, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}

/** The cache's folder `name`, filled once. It appears whole or not at all, so test files may race for it. */
function cached(name, fill) {
  const folder = join(CACHE, name.replace(/[^\w.@-]/g, "_"));
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** Debian packages, unpacked into one folder. It needs no root, and leaves the system's package lists alone. */
export function debianPackages(...names) {
  const apt = (folder) => [
    "-qq",
    "-o",
    `Dir::State::Lists=${folder}`,
    "-o",
    "Dir::Cache::pkgcache=",
    "-o",
    "Dir::Cache::srcpkgcache=",
  ];
  return cached(`debian-${names[0]}`, (folder) => {
    const lists = cached("debian-lists", (draft) => {
      mkdirSync(join(draft, "partial"));
      run(draft, "apt-get", ...apt(draft), "update");
    });
    run(folder, "apt-get", ...apt(lists), "download", ...names);
    for (const archive of readdirSync(folder)) {
      run(folder, "dpkg", "-x", archive, ".");
      rmSync(join(folder, archive));
    }
  });
}

/** The files of one npm package, such as `todomvc@0.1.1`, without its dependencies. */
export function npmFiles(spec) {
  return cached(`npm-${spec}`, (folder) => {
    const archive = run(folder, "npm", "pack", "--silent", spec).trim();
    run(folder, "tar", "-xzf", archive, "--strip-components=1", "--no-same-owner");
    rmSync(join(folder, archive));
  });
}

/** A `node_modules` folder that holds an npm package and its dependencies. No install script runs. */
export function npmInstalled(spec) {
  const fill = (folder) => run(folder, "npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", spec);
  return join(cached(`installed-${spec}`, fill), "node_modules");
}
