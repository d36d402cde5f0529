import { existsSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { JevtabError } from "../../packages/core/src/protocol/errors.ts";
import { isFolder } from "./apply/disk.ts";
import { type Agent, asideAccount, asideAccountsFolder, knownAgents } from "./plan/agents.ts";
import { type Browser, confinedBrowsers, knownBrowsers } from "./plan/browsers.ts";
import type { Machine } from "./plan/machine.ts";

export interface Found {
  browsers: Browser[];
  agents: Agent[];
  accounts: Agent[];
  /** Snap and Flatpak browsers. */
  confined: Pick<Browser, "name" | "folder">[];
}

/** Installers of other hosts leave empty folders for browsers that were never there. Only a browser writes this file. */
function hasRun({ folder }: { folder?: string }): boolean {
  return folder !== undefined && existsSync(join(folder, "Local State"));
}

export function isInstalled({ folder, config }: Agent): boolean {
  return existsSync(folder) || existsSync(config);
}

/** The sudo of macOS keeps `HOME`, so the user's config files would become root's, and unreadable to their agents. */
export function refuseSudo({ home, env }: Machine): void {
  if (!env.SUDO_USER || statSync(home).uid === process.getuid?.()) return;
  throw new JevtabError("bad_usage", `${home} belongs to another user than the one that this command runs as.`, {
    fix: "Run it again without sudo.",
  });
}

export function detect(machine: Machine): Found {
  const folder = asideAccountsFolder(machine);
  const numbers = isFolder(folder) ? readdirSync(folder) : [];
  return {
    browsers: knownBrowsers(machine).filter(hasRun),
    agents: knownAgents(machine).filter(isInstalled),
    accounts: numbers.map((number) => asideAccount(machine, number)).filter(({ config }) => existsSync(config)),
    confined: confinedBrowsers(machine).filter(hasRun),
  };
}

/** A running browser holds a lock in its user-data folder: a file on Windows, elsewhere a link to `HOST-PID`. */
export function isRunning({ folder }: Pick<Browser, "folder">): boolean {
  if (!folder) return false;
  try {
    const pid = Number(readlinkSync(join(folder, "SingletonLock")).split("-").at(-1));
    // Signal 0 only asks whether the process exists. A crash leaves the link behind.
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return existsSync(join(folder, "lockfile"));
  }
}
