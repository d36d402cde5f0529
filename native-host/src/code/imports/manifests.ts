import { posix } from "node:path";
import { parse } from "jsonc-parser";
import * as z from "zod";
import type { Repository } from "../repository/repository.ts";

const names = z.record(z.string(), z.unknown()).catch({});
const text = z.string().optional().catch(undefined);

const packageJson = z.object({
  name: text,
  scripts: names,
  dependencies: names,
  devDependencies: names,
  imports: names,
  jest: z.unknown().optional(),
});
const tsconfig = z.object({
  extends: text,
  compilerOptions: z.object({ baseUrl: text, paths: z.record(z.string(), z.array(z.string())).optional() }).catch({}),
});

export type PackageJson = z.infer<typeof packageJson> & { folder: string };

/** A path's folders, nearest first. The root is `.`. */
export function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [folder] : [folder, ...foldersOf(folder)];
}

/** The repository's package.json and tsconfig.json files, read as text. */
export class Manifests {
  readonly #repository: Repository;
  readonly #packages = new Map<string, PackageJson>();
  readonly #aliases = new Map<string, [string, string[]][]>();

  constructor(repository: Repository) {
    this.#repository = repository;
    for (const path of repository.files) {
      const manifest = posix.basename(path) === "package.json" ? this.#read(path, packageJson) : undefined;
      if (manifest) this.#packages.set(posix.dirname(path), { ...manifest, folder: posix.dirname(path) });
    }
  }

  get packages(): PackageJson[] {
    return [...this.#packages.values()];
  }

  /** The packages that hold a file, nearest first. */
  around(path: string): PackageJson[] {
    return foldersOf(path).flatMap((folder) => this.#packages.get(folder) ?? []);
  }

  /** The patterns of `paths`, `baseUrl` and `imports` that apply to a file, each with its targets from the root. */
  aliases(path: string): [string, string[]][] {
    const known = this.#aliases.get(posix.dirname(path));
    if (known) return known;
    const configs = foldersOf(path).flatMap((folder) =>
      ["tsconfig.json", "jsconfig.json"].map((name) => posix.join(folder, name)),
    );
    const own = this.around(path).flatMap(({ folder, imports }) =>
      Object.entries(imports).map(([pattern, target]): [string, string[]] => [
        pattern,
        leavesOf(target).map((to) => posix.join(folder, to)),
      ]),
    );
    const aliases = [...configs.flatMap((config) => this.#pathsOf(config, [])), ...own];
    this.#aliases.set(posix.dirname(path), aliases);
    return aliases;
  }

  #pathsOf(path: string, seen: string[]): [string, string[]][] {
    const config = this.#repository.files.has(path) && !seen.includes(path) ? this.#read(path, tsconfig) : undefined;
    if (!config) return [];
    const { baseUrl, paths = {} } = config.compilerOptions;
    const root = posix.join(path, "..", baseUrl ?? ".");
    const parent = config.extends && posix.join(path, "..", config.extends).replace(/(\.json)?$/, ".json");
    return [
      ...Object.entries({ ...paths, ...(baseUrl && !paths["*"] && { "*": ["*"] }) }).map(
        ([pattern, targets]): [string, string[]] => [pattern, targets.map((target) => posix.join(root, target))],
      ),
      ...(parent ? this.#pathsOf(parent, [...seen, path]) : []),
    ];
  }

  #read<S extends z.ZodType>(path: string, schema: S): z.output<S> | undefined {
    return schema.safeParse(parse(this.#repository.text(path) ?? "")).data;
  }
}

function leavesOf(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(leavesOf);
}
