import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { git, gitList } from "./git.ts";
import { asText, isSkipped, type Skipped, type TextFile, tooLarge, withheld } from "./skip.ts";

/** Limit: the largest file that a code tool reads, in bytes. */
export const MAX_SOURCE_BYTES = 2 * 1000 * 1000;

/** The working tree, as far as the code tools may see it: inside the root, and not ignored by git. */
export class Repository {
  readonly root: string;
  /** Paths from the root, with forward slashes, in order. */
  readonly files: ReadonlySet<string>;

  private constructor(root: string, files: string[]) {
    this.root = root;
    this.files = new Set(files.sort());
  }

  static async open(folder: string): Promise<Repository> {
    const top = await git(folder, ["rev-parse", "--show-toplevel"]);
    if (!top.ok) throw new JevtabError("not_a_repository", `${folder} is not in a git repository. ${top.complaint}`);
    const root = realpathSync.native(top.output.toString().replace(/\r?\n$/, ""));
    const list = (...flags: string[]): Promise<string[]> =>
      gitList(root, ["ls-files", "-z", "--exclude-standard", ...flags]);
    const [known, ignored, deleted] = await Promise.all([
      list("--cached", "--others"),
      list("--cached", "--ignored"),
      list("--deleted"),
    ]);
    const absent = new Set([...ignored, ...deleted]);
    return new Repository(
      root,
      known.filter((path) => !absent.has(path)),
    );
  }

  /** A caller's path or glob as git would list it. The root itself is the empty string. */
  normalise(given: string): string {
    const path = this.#fromRoot(resolve(this.root, given));
    if (path !== undefined) return path;
    throw new JevtabError("bad_input", `${given} is outside the repository.`, {
      fix: `Give a path inside ${this.root}.`,
    });
  }

  /** A test for the paths that some files, folders or globs name. */
  matcher(patterns: string[]): (path: string) => boolean {
    const tests = patterns.map((given) => {
      const pattern = this.normalise(given);
      if (pattern === "") return () => true;
      const glob = this.files.has(pattern)
        ? () => false
        : picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true });
      return (path: string) => path === pattern || path.startsWith(`${pattern}/`) || glob(path);
    });
    return (path) => tests.some((test) => test(path));
  }

  /** The files that some patterns name, and the patterns that name none. */
  find(patterns: string[]): { paths: string[]; unmatched: Skipped[] } {
    const found = patterns.map((pattern) => ({ pattern, paths: [...this.files].filter(this.matcher([pattern])) }));
    const unmatched = found.filter(({ paths }) => paths.length === 0);
    return {
      paths: [...new Set(found.flatMap(({ paths }) => paths))],
      unmatched: unmatched.map(({ pattern }) => ({ path: pattern, reason: "no such file, or git ignores it" })),
    };
  }

  read(path: string, maxBytes = MAX_SOURCE_BYTES): TextFile | Skipped {
    const barred = this.#barred(path);
    if (barred) return { path, reason: barred };
    try {
      // A link, in the path's last part or any other, must lead to a file that could be read by its own name.
      const real = realpathSync.native(join(this.root, path));
      const target = this.#fromRoot(real);
      if (target === undefined) return { path, reason: "links outside the repository" };
      if (this.#barred(target)) return { path, reason: "links to a file that is ignored or may hold keys" };
      const stats = statSync(real);
      if (!stats.isFile()) return { path, reason: "not a file" };
      return stats.size > maxBytes ? tooLarge(path, maxBytes) : asText(path, readFileSync(real));
    } catch (thrown) {
      return { path, reason: `unreadable (${(thrown as NodeJS.ErrnoException).code})` };
    }
  }

  /** A file's text, or undefined where there is none to be had. */
  text(path: string): string | undefined {
    const file = this.read(path);
    return isSkipped(file) ? undefined : file.text;
  }

  /** The file that a call is about, without which it cannot go on. */
  require(given: string): TextFile {
    const file = this.read(this.normalise(given));
    if (!isSkipped(file)) return file;
    throw new JevtabError("file_unreadable", `${given} is not read: ${file.reason}.`, {
      fix: "Name a text file that git does not ignore, by its path from the repository's root.",
    });
  }

  #barred(path: string): string | undefined {
    return withheld(path) ?? (this.files.has(path) ? undefined : "no such file, or git ignores it");
  }

  #fromRoot(absolute: string): string | undefined {
    const parts = relative(this.root, absolute).split(sep);
    return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
  }
}
