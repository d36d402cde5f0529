import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";

/** The built extension as a web store takes it: the manifest at the top, and without `key`, which a store refuses. */
export function storeZip(dist) {
  const folder = join(dist, "extension");
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const files = Object.fromEntries([
    ...names.sort().map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name))]),
    ...["LICENSE", "THIRD-PARTY-LICENSES.txt"].map((name) => [name, readFileSync(join(dist, name))]),
  ]);
  const { key: _, ...manifest } = JSON.parse(files["manifest.json"]);
  // With a fixed date, one build always gives the same bytes.
  return zipSync(
    { ...files, "manifest.json": Buffer.from(JSON.stringify(manifest, null, 2)) },
    { mtime: "2020-01-01" },
  );
}
