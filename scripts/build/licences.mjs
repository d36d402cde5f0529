import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["extension/src", "native-host/src", "packages/core/src", "scripts/install"];
const PACKAGE_IMPORT = /(?:\bfrom |\bimport\(|^import )"((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^"]*)?"/gm;

function importedPackages() {
  const files = SOURCES.flatMap((root) => readdirSync(root, { recursive: true }).map((name) => join(root, name)));
  const texts = files.filter((file) => /\.tsx?$/.test(file)).map((file) => readFileSync(file, "utf8"));
  return texts.flatMap((text) => [...text.matchAll(PACKAGE_IMPORT)].map(([, name]) => name));
}

/** The notices of the libraries that the source imports, and of all that they depend on. */
export function thirdPartyLicences() {
  const notices = new Map();
  function visit(name, parent = ".") {
    const folder = [parent, "."].map((root) => join(root, "node_modules", name)).find(existsSync);
    if (!folder || name.startsWith("@types/")) return;
    const { version, license, dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const title = `${name} ${version} (${license})`;
    if (notices.has(title)) return;
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    notices.set(title, files.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n"));
    for (const dependency of Object.keys(dependencies)) visit(dependency, folder);
  }
  for (const name of new Set(importedPackages())) visit(name);
  const sections = [...notices].sort().map(([title, text]) => `${"=".repeat(80)}\n${title}\n\n${text}\n`);
  return ["Jevtab's built files contain code from these libraries.\n", ...sections].join("\n");
}
