import { posix } from "node:path";
import type { TestFile } from "./discover.ts";
import { type Pick, RUNNERS, type Runner, shellText } from "./runners.ts";

export interface Selection extends Omit<Pick, "path"> {
  file: TestFile;
}

export interface RunnerCommand {
  folder: string;
  runner: string;
  kind: TestFile["kind"];
  argv: string[];
  command: string;
}

function builderOf({ runner, kind }: TestFile): Runner["commands"] | undefined {
  const known: Runner | undefined = runner && RUNNERS[runner];
  return kind === "types" ? known?.typeCommands : known?.commands;
}

export function isRunnable(file: TestFile): boolean {
  return builderOf(file) !== undefined;
}

/** A path as an argument, which no program can take for an option or a file of arguments. */
function argument(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`).replace(/^(?=[-@])/, "./");
}

/** The commands that run a selection: one group for each folder, runner, configuration and kind of test. */
export function commandsFor(selections: Selection[]): RunnerCommand[] {
  const groups = new Map<string, { file: TestFile; picks: Pick[] }>();
  for (const { file, tests } of selections) {
    const key = JSON.stringify([file.folder, file.runner, file.config, file.kind]);
    const group = groups.get(key) ?? { file, picks: [] };
    group.picks.push({ path: argument(file.folder, file.path), tests });
    groups.set(key, group);
  }
  return [...groups.values()].flatMap(({ file, picks }) => {
    const { folder, runner = "", kind, config } = file;
    const elsewhere = config !== undefined && posix.dirname(config) !== folder;
    const commands = builderOf(file)?.(picks, elsewhere ? ["--config", argument(folder, config)] : []) ?? [];
    return commands.map((argv) => ({ folder, runner, kind, argv, command: shellText(argv) }));
  });
}
