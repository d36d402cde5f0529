import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { fieldsOf, git, gitList } from "./git.ts";
import { MAX_SOURCE_BYTES, type Repository } from "./repository.ts";
import { asText, type Skipped, type TextFile, tooLarge, withheld } from "./skip.ts";

export interface ChangedPath {
  path: string;
  status: "added" | "deleted" | "modified" | "renamed";
  /** The path at the base. An added file has none. */
  from?: string;
}

/** A stretch of lines: the first, counted from 1, and how many. */
export type Lines = [first: number, count: number];

const PLAIN_DIFF = ["diff", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules", "--find-renames"];
const STATUSES: Record<string, ChangedPath["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** The commit that the working tree is compared with. */
export class Base {
  readonly #repository: Repository;
  readonly #tree: string;

  private constructor(repository: Repository, tree: string) {
    this.#repository = repository;
    this.#tree = tree;
  }

  static async at(repository: Repository, ref: string): Promise<Base> {
    const ask = (...args: string[]): ReturnType<typeof git> => git(repository.root, args);
    let found = await ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
    // Before the first commit, everything is new.
    if (!found.ok && ref === "HEAD") found = await ask("hash-object", "-t", "tree", "--stdin");
    const tree = found.output.toString().trim();
    if (found.ok && /^[0-9a-f]+$/.test(tree)) return new Base(repository, tree);
    throw new JevtabError("not_found", `git knows no commit "${ref}".`, { fix: "Give a branch, tag or commit id." });
  }

  /** What differs from the working tree, untracked files included and ignored ones left out. */
  async changes(): Promise<ChangedPath[]> {
    const { root } = this.#repository;
    const [fields, untracked] = await Promise.all([
      gitList(root, [...PLAIN_DIFF, "--name-status", "-z", this.#tree, "--"]),
      gitList(root, ["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const changes = new Map<string, ChangedPath>();
    for (let next = 0; next < fields.length; ) {
      const status = STATUSES[fields[next++]?.[0] ?? ""] ?? "modified";
      const from = fields[next++] ?? "";
      const path = status === "renamed" ? (fields[next++] ?? "") : from;
      changes.set(path, { path, status, from: status === "added" ? undefined : from });
    }
    // A file that was only taken out of the index is listed as deleted, and as untracked.
    for (const path of untracked)
      changes.set(path, changes.has(path) ? { path, status: "modified", from: path } : { path, status: "added" });
    const ignored = await this.#ignored([...changes.keys()]);
    return [...changes.values()].filter(({ path }) => !ignored.has(path));
  }

  /** Files as they were. One that did not exist then has no entry. */
  async read(paths: string[], maxBytes = MAX_SOURCE_BYTES): Promise<Map<string, TextFile | Skipped>> {
    const { root } = this.#repository;
    const wanted = new Set(paths);
    const [entries, ignored] = await Promise.all([
      gitList(root, ["ls-tree", "-r", "-l", "-z", this.#tree]),
      this.#ignored(paths),
    ]);
    const files = new Map<string, TextFile | Skipped>();
    const blobs: { path: string; id: string; size: number }[] = [];
    for (const entry of entries) {
      const [, mode = "", id = "", size, path = ""] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(entry) ?? [];
      if (!wanted.has(path)) continue;
      const reason =
        withheld(path) ??
        (ignored.has(path) ? "git ignores it" : mode.startsWith("100") ? undefined : "was not a plain file");
      if (reason) files.set(path, { path, reason });
      else if (Number(size) > maxBytes) files.set(path, tooLarge(path, maxBytes));
      else blobs.push({ path, id, size: Number(size) });
    }
    const { output } = await git(root, ["cat-file", "--batch"], blobs.map(({ id }) => `${id}\n`).join(""));
    let offset = 0;
    for (const { path, size } of blobs) {
      const start = output.indexOf("\n", offset) + 1;
      files.set(path, asText(path, output.subarray(start, start + size)));
      offset = start + size + 1;
    }
    return files;
  }

  /** Where one file has changed, with three lines around each place. */
  async hunks({ path, from = path }: ChangedPath): Promise<{ before: Lines; after: Lines }[]> {
    const flags = ["--unified=3", "--ignore-cr-at-eol"];
    const { output } = await git(this.#repository.root, [...PLAIN_DIFF, ...flags, this.#tree, "--", from, path]);
    return [...output.toString().matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
      ([, a, b = 1, c, d = 1]) => ({
        before: [Number(a), Number(b)],
        after: [Number(c), Number(d)],
      }),
    );
  }

  async #ignored(paths: string[]): Promise<Set<string>> {
    // A listed file is not ignored. The `./` keeps git from reading a leading colon as a pattern's magic.
    const unlisted = paths.filter((path) => !this.#repository.files.has(path)).map((path) => `./${path}\0`);
    const result = await git(this.#repository.root, ["check-ignore", "--no-index", "-z", "--stdin"], unlisted.join(""));
    const answered = result.ok || result.complaint === "";
    return new Set((answered ? fieldsOf(result) : unlisted).map((path) => path.replace(/^\.\/|\0$/g, "")));
  }
}
