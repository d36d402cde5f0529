import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { statePath } from "../../../native-host/src/store/home.ts";

/** All that a plan knows about the computer, so that the plan for any system can be made on any other. */
export interface Machine {
  system: "linux" | "macos" | "windows";
  home: string;
  /** Jevtab's state folder. */
  state: string;
  /** The Node executable. */
  node: string;
  env: Record<string, string | undefined>;
}

export function thisMachine(): Machine {
  const system = process.platform === "win32" ? "windows" : process.platform === "darwin" ? "macos" : "linux";
  return { system, home: homedir(), state: statePath(), node: process.execPath, env: process.env };
}

export function pathOn({ system }: Machine, ...parts: string[]): string {
  return (system === "windows" ? win32 : posix).join(...parts);
}

/** Where desktop programs keep their settings. */
export function configHome(machine: Machine): string {
  const { system, home, env } = machine;
  if (system === "macos") return pathOn(machine, home, "Library/Application Support");
  if (system === "windows") return env.APPDATA || pathOn(machine, home, "AppData/Roaming");
  return env.XDG_CONFIG_HOME || pathOn(machine, home, ".config");
}

/** Where browsers keep their profiles. */
export function dataHome(machine: Machine): string {
  if (machine.system !== "windows") return configHome(machine);
  return machine.env.LOCALAPPDATA || pathOn(machine, machine.home, "AppData/Local");
}

/** The places of an installed Jevtab. */
export interface Layout {
  app: string;
  extension: string;
  /** The launchers. */
  cli: string;
  host: string;
  record: string;
  /** The manifest and launcher of `jevtab launch` on Windows. */
  launch: string;
}

export function layoutOf(machine: Machine): Layout {
  const inState = (path: string): string => pathOn(machine, machine.state, path);
  const suffix = machine.system === "windows" ? ".cmd" : "";
  return {
    app: inState("app"),
    extension: inState("app/extension"),
    cli: inState(`bin/jevtab${suffix}`),
    host: inState(`bin/jevtab-host${suffix}`),
    record: inState("install.json"),
    launch: inState("launch"),
  };
}
