import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./isolate.ts";

export const PROJECT = fileURLToPath(new URL("../../", import.meta.url));

/** A real git repository with `files` in its first commit. `write` changes the working tree; null deletes a file. */
export function repositoryOf(files, root = scratch()) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
  function write(changes) {
    for (const [path, content] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (content === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), content);
    }
  }
  function commit() {
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", "Commit");
  }
  git("init", "--quiet");
  write(files);
  commit();
  return { root, git, write, commit };
}

/** A repository that holds a copy of this project. */
export function projectCopy() {
  const root = scratch();
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: PROJECT,
  });
  const archive = execFileSync("tar", ["-c", "--null", "--ignore-failed-read", "-T", "-"], {
    cwd: PROJECT,
    input: listed,
    maxBuffer: 2 ** 28,
  });
  execFileSync("tar", ["-x"], { cwd: root, input: archive });
  return repositoryOf({}, root);
}
