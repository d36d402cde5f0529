import { posix } from "node:path";
import type { Repository } from "../repository/repository.ts";
import { isSkipped, type Skipped } from "../repository/skip.ts";
import { isCode, languageOf, NO_OUTLINE, outlineOf } from "../syntax/languages.ts";
import type { Outline } from "../syntax/outline.ts";
import { foldersOf, type Manifests } from "./manifests.ts";
import { Resolver } from "./resolve.ts";

interface Edge {
  importer: string;
  typeOnly: boolean;
}

/** Who imports whom, among the files that some starting points lead to. Each file is parsed once. */
export class ImportGraph {
  /** Code whose imports are unknown. */
  readonly unread: Skipped[] = [];
  readonly #repository: Repository;
  readonly #resolver: Resolver;
  readonly #outlines = new Map<string, Outline>();
  readonly #importers = new Map<string, Edge[]>();
  readonly #followed = new Set<string>();

  /** `gone` are paths that no longer exist, which a file may still import. */
  constructor(repository: Repository, manifests: Manifests, gone: string[]) {
    this.#repository = repository;
    this.#resolver = new Resolver(new Set([...repository.files, ...gone]), manifests);
  }

  outline(path: string): Outline {
    let outline = this.#outlines.get(path);
    if (outline) return outline;
    const file = this.#repository.files.has(path) && isCode(path) ? this.#repository.read(path) : undefined;
    const found = !file ? NO_OUTLINE : isSkipped(file) ? file : outlineOf(file);
    if (isSkipped(found)) this.unread.push(found);
    outline = isSkipped(found) ? NO_OUTLINE : { ...found, spans: [] };
    this.#outlines.set(path, outline);
    return outline;
  }

  /** Adds a test, what its runner loads before it, and everything that these import. */
  add(test: string, preloaded: string[]): void {
    const conftests = test.endsWith(".py") ? foldersOf(test).map((folder) => posix.join(folder, "conftest.py")) : [];
    const pending = [test, ...preloaded, ...conftests];
    for (const path of pending.slice(1)) this.#link(path, { importer: test, typeOnly: false });
    for (const path of pending) {
      if (this.#followed.has(path)) continue;
      this.#followed.add(path);
      for (const { specifier, typeOnly = false } of this.outline(path).imports) {
        const targets =
          languageOf(path) === "python"
            ? this.#resolver.python(specifier, path)
            : this.#resolver.javascript(specifier, path);
        for (const target of targets) this.#link(target, { importer: path, typeOnly });
        pending.push(...targets);
      }
    }
  }

  /** A file and all that import it, directly or not. Imports of types alone count only `withTypes`. */
  dependents(path: string, withTypes: boolean): Set<string> {
    const found = new Set([path]);
    for (const file of found) {
      for (const { importer, typeOnly } of this.#importers.get(file) ?? [])
        if (withTypes || !typeOnly) found.add(importer);
    }
    return found;
  }

  #link(target: string, edge: Edge): void {
    const edges = this.#importers.get(target) ?? [];
    edges.push(edge);
    this.#importers.set(target, edges);
  }
}
