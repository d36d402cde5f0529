import { Base, type ChangedPath, type Lines } from "./repository/base.ts";
import type { Repository } from "./repository/repository.ts";
import { generated, isSkipped, type Skipped, type TextFile, withheld } from "./repository/skip.ts";
import { languageOf, outlineOf } from "./syntax/languages.ts";
import { type Unit, unitsOf } from "./syntax/units.ts";

/** One changed declaration, section or stretch of text. Its lines are those of the old file if it was deleted. */
export interface Change extends Omit<Unit, "text"> {
  before: string | null;
  after: string | null;
  /** The file's path at the base, where it has moved. */
  moved_from?: string;
}

export interface Diff {
  paths: ChangedPath[];
  changes: Change[];
  skipped: Skipped[];
}

type Side = TextFile | undefined;

/** Units that share a name are one thing: overloads, a long function's windows, the lines between declarations. */
function byName(file: Side): Map<string, Unit> | Skipped {
  const units = new Map<string, Unit>();
  if (!file) return units;
  const outline = outlineOf(file);
  if (isSkipped(outline)) return outline;
  for (const unit of unitsOf(file, outline.spans)) {
    const known = units.get(unit.name);
    units.set(unit.name, known ? { ...known, end: unit.end, text: `${known.text}\n${unit.text}` } : unit);
  }
  return units;
}

function changedUnits(before: Side, after: Side): Change[] | Skipped {
  const [old, now] = [byName(before), byName(after)];
  if (isSkipped(now)) return now;
  if (isSkipped(old)) return old;
  return [...new Map([...old, ...now])]
    .map(([name, { text: _, ...unit }]) => ({
      ...unit,
      exported: unit.exported || (old.get(name)?.exported ?? false),
      before: old.get(name)?.text ?? null,
      after: now.get(name)?.text ?? null,
    }))
    .filter((change) => change.before !== change.after);
}

function linesOf({ text }: TextFile, [first, count]: Lines): string {
  return text
    .split("\n", first - 1 + count)
    .slice(first - 1)
    .join("\n");
}

async function changesOf(base: Base, changed: ChangedPath, before: Side, after: Side): Promise<Change[] | Skipped> {
  const { path, from, status } = changed;
  const plain = { path, name: "", exported: false };
  const hunks = before && after && !languageOf(path) ? await base.hunks(changed) : [];
  const changes =
    before && after && hunks.length > 0
      ? hunks.map(({ before: old, after: [start, count] }) => ({
          ...plain,
          start,
          end: start + Math.max(count - 1, 0),
          before: linesOf(before, old),
          after: linesOf(after, [start, count]),
        }))
      : changedUnits(before, after);
  if (status !== "renamed" || isSkipped(changes)) return changes;
  const move = { ...plain, name: "(moved)", start: 1, end: 1, before: `at ${from}`, after: `at ${path}` };
  return [move, ...changes].map((change) => ({ ...change, path, moved_from: from }));
}

/** The working tree's difference from a commit, cut into changed units. */
export async function diffFrom(repository: Repository, ref: string): Promise<Diff> {
  const base = await Base.at(repository, ref);
  const paths = await base.changes();
  const old = await base.read(paths.flatMap(({ from }) => (from && !generated(from) ? [from] : [])));
  const diff: Diff = { paths, changes: [], skipped: [] };
  for (const changed of paths) {
    const { path, from, status } = changed;
    const reason = withheld(path) ?? generated(path);
    const before = from === undefined ? undefined : old.get(from);
    const after = reason ? { path, reason } : status === "deleted" ? undefined : repository.read(path);
    const found =
      after && isSkipped(after)
        ? after
        : before && isSkipped(before)
          ? before
          : await changesOf(base, changed, before, after);
    if (isSkipped(found)) diff.skipped.push({ path, reason: found.reason });
    else diff.changes.push(...found);
  }
  return diff;
}
