import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { run } from "../dev/project.mjs";

// Writes the npm tarball and the extension's zip to release/. Packing installs and builds what is missing.

mkdirSync("release", { recursive: true });
run("npm pack --loglevel=warn --pack-destination release", [], { shell: true });
const { storeZip } = await import("./store-zip.mjs");
const zip = `jevtab-extension-${JSON.parse(readFileSync("package.json", "utf8")).version}.zip`;
writeFileSync(`release/${zip}`, storeZip("dist"));
console.log(zip);
