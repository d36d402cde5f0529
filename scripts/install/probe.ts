import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { clip } from "../../packages/core/src/text/clip.ts";
import { commandFor } from "./plan/launcher.ts";
import { layoutOf, type Machine } from "./plan/machine.ts";

const START_WITHIN_MS = 30_000;
const CAUSE_LENGTH = 300;

async function start(machine: Machine, launcher: string, words: string[]): Promise<string> {
  const { command, args } = commandFor(machine, launcher, words);
  // A program started from the desktop has none of the shell's environment.
  const env = machine.system === "windows" ? machine.env : { HOME: machine.home, PATH: "/usr/bin:/bin" };
  try {
    const running = promisify(execFile)(command, args, { env, timeout: START_WITHIN_MS, windowsHide: true });
    running.child.stdin?.end();
    return (await running).stdout.trim();
  } catch (thrown) {
    const { stderr, message } = thrown as Error & { stderr?: string };
    const cause = /^\w*Error.*/m.exec(stderr ?? "")?.[0] ?? (stderr?.trim() || message);
    throw new Error(`${launcher} does not start. ${clip(cause, CAUSE_LENGTH)}`);
  }
}

/** Starts both launchers as a browser and an agent would, and gives the version that they run. */
export async function probeLaunchers(machine: Machine): Promise<string> {
  const { cli, host } = layoutOf(machine);
  // The host loads its code, sees the end of its input, and exits.
  const [version] = await Promise.all([start(machine, cli, ["--version"]), start(machine, host, [])]);
  return version;
}
