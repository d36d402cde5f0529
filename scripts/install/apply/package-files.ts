import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { builtPath } from "../../../native-host/src/store/built.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { filesIn } from "./disk.ts";

type File = [path: string, bytes: Buffer];

function filesOf(folder: string, target: string, without: string): File[] {
  const names = filesIn(folder).filter((name) => !name.startsWith(`${without}${sep}`));
  return names.map((name) => [join(target, name), readFileSync(join(folder, name))]);
}

/** A package with those of its optional dependencies that are installed: the binaries for this system. */
function packageFiles(name: string, importer: string): File[] {
  let manifest: string;
  try {
    manifest = createRequire(importer).resolve(`${name}/package.json`);
  } catch {
    return [];
  }
  const binaries = Object.keys(JSON.parse(readFileSync(manifest, "utf8")).optionalDependencies ?? {});
  return [
    ...filesOf(dirname(manifest), join("node_modules", name), "node_modules"),
    ...binaries.flatMap((binary) => packageFiles(binary, manifest)),
  ];
}

/** The files of a copy of this Jevtab that needs nothing outside itself but Node, by their relative paths. */
export function programFiles(): Map<string, Buffer> {
  const manifest = { name: "jevtab", version: VERSION, type: "module", private: true };
  return new Map([
    ...filesOf(builtPath(), ".", "types"),
    ...packageFiles("@napi-rs/keyring", builtPath("cli.cjs")),
    ["package.json", Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)],
  ]);
}

export function skillText(): string {
  return readFileSync(builtPath("skill/SKILL.md"), "utf8");
}
