import { type Machine, pathOn } from "./machine.ts";

// A browser or an agent starts a launcher without the shell's PATH, perhaps long after Node has been upgraded.

export interface Launch {
  script: string;
  nodeFlags?: string[];
  /** The state folder for a caller that names none. */
  state?: string;
}

export const OLDEST_NODE = "20.19";

const NO_NODE = `Jevtab needs Node ${OLDEST_NODE} or later, and found none. Install it, then run jevtab setup again.`;

/** Exits with 0 under a Node that is new enough. It has nothing that cmd.exe would read as its own. */
const VERSION_TEST = `process.exit(+(process.versions.node.localeCompare('${OLDEST_NODE}','en',{numeric:true})===-1))`;

/** A folder named for a version, as Homebrew, nvm, fnm, asdf, mise and Volta make them. */
const VERSION_FOLDER = /(?<=\/)v?\d+\.\d+\.\d+[^/]*(?=\/)/;

const USUAL_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function shellLauncher({ node }: Machine, { script, nodeFlags = [], state }: Launch): string {
  // Without `--`, Node would take an `--env-file` among the script's arguments for its own.
  const start = `exec "$node" ${[...nodeFlags, "--", quoted(script)].join(" ")} "$@"`;
  const otherVersions = VERSION_FOLDER.test(node) ? [node.split(VERSION_FOLDER).map(quoted).join("*")] : [];
  return [
    "#!/bin/sh",
    ...(state ? [`[ -n "$JEVTAB_HOME" ] || export JEVTAB_HOME=${quoted(state)}`] : []),
    `node=${quoted(node)}`,
    `[ -x "$node" ] && ${start}`,
    `for node in ${[...otherVersions, "node", ...USUAL_NODES].join(" ")}; do`,
    `  "$node" -e "${VERSION_TEST}" </dev/null >/dev/null 2>&1 && ${start}`,
    "done",
    `echo "${NO_NODE}" >&2`,
    "exit 127",
    "",
  ].join("\n");
}

function cmdLauncher({ node }: Machine, { script, nodeFlags = [], state }: Launch): string {
  const literal = (path: string): string => path.replaceAll("%", "%%");
  const tryNode = (path: string): string =>
    `set "NODE=${path}"\r\n"%NODE%" -e "${VERSION_TEST}" <nul >nul 2>&1 && goto start`;
  return [
    "@echo off",
    "setlocal DisableDelayedExpansion",
    // The paths below are UTF-8. Left to itself, chcp would swallow the first message on stdin.
    ...(/[^ -~]/.test(`${node}${script}${state}`) ? ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul'] : []),
    ...(state ? [`if not defined JEVTAB_HOME set "JEVTAB_HOME=${literal(state)}"`] : []),
    `set "NODE=${literal(node)}"`,
    'if exist "%NODE%" goto start',
    tryNode("%ProgramFiles%\\nodejs\\node.exe"),
    tryNode("node.exe"),
    `echo ${NO_NODE} 1>&2`,
    "exit /b 127",
    ":start",
    `"%NODE%" ${[...nodeFlags, "--"].join(" ")} "${literal(script)}" %*`,
    "",
  ].join("\r\n");
}

/** The text of a script that runs `launch.script` with the Node of today, or else with the first that is new enough. */
export function launcherText(machine: Machine, launch: Launch): string {
  const usualState = launch.state === pathOn(machine, machine.home, ".jevtab");
  const write = machine.system === "windows" ? cmdLauncher : shellLauncher;
  return write(machine, usualState ? { ...launch, state: undefined } : launch);
}

/** The program and arguments that start a launcher. Windows cannot start a `.cmd` file without its shell. */
export function commandFor({ system }: Machine, launcher: string, args: string[]): { command: string; args: string[] } {
  return system === "windows"
    ? { command: "cmd.exe", args: ["/d", "/c", "call", launcher, ...args] }
    : { command: launcher, args };
}
