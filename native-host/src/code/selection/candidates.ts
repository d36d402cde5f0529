import type { Change, Diff } from "../changes.ts";
import { identifiersIn, namesOf } from "../checks/mentions.ts";
import type { ImportGraph } from "../imports/graph.ts";
import type { Repository } from "../repository/repository.ts";
import type { TestFile } from "../runners/discover.ts";

/** A test that a change reaches. */
export interface Candidate {
  file: TestFile;
  touched: boolean;
  changes: Change[];
  /** It depends on something that cannot be shown to Jev, so it must run. */
  blind: boolean;
}

/** The tests that are changed themselves, or that import a change, directly or through other files. */
export function candidatesOf(tests: TestFile[], diff: Diff, graph: ImportGraph): Candidate[] {
  const byPath = new Map(
    tests.map((file) => [file.path, { file, touched: false, changes: [] as Change[], blind: false }]),
  );
  const changesByPath = new Map<string, Change[]>();
  for (const change of diff.changes)
    changesByPath.set(change.path, [...(changesByPath.get(change.path) ?? []), change]);
  const reaching = (paths: string[]): Candidate[] =>
    (["runtime", "types"] as const).flatMap((kind) =>
      [...new Set(paths.flatMap((path) => [...graph.dependents(path, kind === "types")]))]
        .flatMap((path) => byPath.get(path) ?? [])
        .filter(({ file }) => file.kind === kind),
    );

  const unshown = new Set(diff.skipped.map(({ path }) => path));
  for (const { path, from = path } of diff.paths) {
    for (const candidate of reaching([path, from])) {
      candidate.touched ||= candidate.file.path === path;
      candidate.blind ||= unshown.has(path);
      candidate.changes.push(...(changesByPath.get(path) ?? []));
    }
  }
  // A file that cannot be parsed may import anything.
  for (const candidate of reaching(graph.unread.map(({ path }) => path))) candidate.blind = true;
  return [...byPath.values()].filter(({ touched, blind, changes }) => touched || blind || changes.length > 0);
}

/** The changed exports that neither a test, nor any file on a test's way to them, uses by name. */
export function unreachedExports(tests: TestFile[], diff: Diff, graph: ImportGraph, repository: Repository): Change[] {
  const testPaths = new Set(tests.map(({ path }) => path));
  return diff.changes.filter((change) => {
    if (!change.exported || change.after === null || testPaths.has(change.path)) return false;
    const users = [...graph.dependents(change.path, true)];
    if (!users.some((path) => testPaths.has(path))) return true;
    const names = namesOf(change);
    const uses = (path: string): boolean => {
      const text = repository.text(path) ?? "";
      const words = identifiersIn(path === change.path ? text.replace(change.after ?? "", "") : text);
      return names.some((name) => words.has(name));
    };
    return names.length > 0 && !users.some(uses);
  });
}
