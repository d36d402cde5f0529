import { posix } from "node:path";
import { foldersOf, type Manifests } from "./manifests.ts";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".json", ".d.ts"];

/** Finds the files that an import may mean. In doubt it gives more, since a missed test costs more than a spare one. */
export class Resolver {
  readonly #files: ReadonlySet<string>;
  readonly #manifests: Manifests;
  readonly #workspaces: Map<string | undefined, string>;
  /** Python's search path is not on file, so a module is any file whose path ends in its dotted name. */
  readonly #pythonModules = new Map<string, string[]>();

  constructor(files: ReadonlySet<string>, manifests: Manifests) {
    this.#files = files;
    this.#manifests = manifests;
    this.#workspaces = new Map(manifests.packages.map(({ name, folder }) => [name, folder]));
    for (const path of files) if (path.endsWith(".py")) this.#addPythonModule(path);
  }

  javascript(specifier: string, importer: string): string[] {
    const bare = specifier.replace(/\?.*/, "");
    if (/^\.\.?(\/|$)/.test(bare)) return this.#script(posix.join(importer, "..", bare));
    const aliased = this.#aliased(bare, importer);
    return aliased.length > 0 ? aliased : this.#inWorkspace(bare);
  }

  python(specifier: string, importer: string): string[] {
    const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
    const parts = dotted.split(".").filter(Boolean);
    const relative = posix.join(importer, ...Array(dots.length).fill(".."), ...parts);
    const modules = dots
      ? [`${relative}.py`, `${relative}/__init__.py`]
      : (this.#pythonModules.get(parts.join("/")) ?? []);
    // Importing a module runs the packages around it.
    return modules
      .flatMap((path) => [path, ...foldersOf(path).map((folder) => `${folder}/__init__.py`)])
      .filter((path) => this.#files.has(path));
  }

  #addPythonModule(path: string): void {
    const parts = path.replace(/(\/__init__)?\.py$/, "").split("/");
    for (let start = 0; start < parts.length; start++) {
      // The inside of a package is not on the search path.
      if (this.#files.has(posix.join(...parts.slice(0, start), "__init__.py")) && start > 0) continue;
      const name = parts.slice(start).join("/");
      const paths = this.#pythonModules.get(name) ?? [];
      paths.push(path);
      this.#pythonModules.set(name, paths);
    }
  }

  #script(path: string): string[] {
    if (this.#files.has(path)) return [path];
    const stems = [path.replace(/\.[cm]?jsx?$/, ""), posix.join(path, "index")];
    return stems
      .flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))
      .filter((file) => this.#files.has(file));
  }

  #aliased(specifier: string, importer: string): string[] {
    const targets = this.#manifests.aliases(importer).flatMap(([pattern, paths]) => {
      const [prefix = "", suffix] = pattern.split("*");
      if (suffix === undefined) return specifier === pattern ? paths : [];
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
      return paths.map((path) =>
        path.replace("*", () => specifier.slice(prefix.length, specifier.length - suffix.length)),
      );
    });
    // Bundlers' own configuration is code, and is not evaluated. `@/` and `~/` mean the package's sources by custom.
    const customary = /^[@~]\//.test(specifier)
      ? foldersOf(importer).flatMap((folder) => [".", "src"].map((sub) => posix.join(folder, sub, specifier.slice(2))))
      : [];
    return [...targets, ...customary].flatMap((path) => this.#script(path));
  }

  #inWorkspace(specifier: string): string[] {
    const [, name, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
    const folder = name === undefined ? undefined : this.#workspaces.get(name);
    if (folder === undefined) return [];
    const entries = [".", "src", "lib"].flatMap((sub) => this.#script(posix.join(folder, sub, subpath || "index")));
    if (entries.length > 0) return entries;
    // Its entry point is built from sources that only its build knows.
    const prefix = folder === "." ? "" : `${folder}/`;
    return [...this.#files].filter((path) => path.startsWith(prefix) && /(?<!\.(test|spec))\.[cm]?[jt]sx?$/.test(path));
  }
}
