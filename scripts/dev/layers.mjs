import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";

// The core's tsconfig knows no DOM, `chrome` or Node globals. This checks the imports, type-only ones too.
const LAYERS = {
  "packages/core/src": {
    folders: ["packages/core/", "package.json"],
    packages: (name) => !isBuiltin(name) && !/webextension|undici|preact/.test(name),
  },
  "extension/src": { folders: ["extension/", "packages/core/"], packages: (name) => !isBuiltin(name) },
  "native-host/src": { folders: ["native-host/", "packages/core/", "scripts/install/"], packages: () => true },
};

const IMPORT = /^(?:import|export|\}).*\bfrom "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;

function breaches(root, { folders, packages }) {
  const files = readdirSync(root, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const file = posix.join(root, name.replaceAll("\\", "/"));
    const allowed = (target) =>
      target.startsWith(".")
        ? folders.some((folder) => posix.join(file, "..", target).startsWith(folder))
        : packages(target);
    const targets = [...readFileSync(file, "utf8").matchAll(IMPORT)].map((match) => match[1] ?? match[2] ?? match[3]);
    return targets.filter((target) => !allowed(target)).map((target) => `${file} may not import ${target}`);
  });
}

export function checkLayers() {
  const found = Object.entries(LAYERS).flatMap(([root, rules]) => breaches(root, rules));
  console.log(found.join("\n") || "The layers import only what they may.");
  if (found.length > 0) process.exit(1);
}
