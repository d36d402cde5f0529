import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A path in the state folder. MCP clients pass little more than HOME, so everything derives from that. */
export function statePath(...parts: string[]): string {
  return resolve(process.env.JEVTAB_HOME || join(homedir(), ".jevtab"), ...parts);
}
