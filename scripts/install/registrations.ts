import { decodeText } from "../../native-host/src/store/text-file.ts";
import { readContent } from "./apply/disk.ts";
import { entryIn, startsServer } from "./edit/entry.ts";
import { type Agent, isAside } from "./plan/agents.ts";
import type { Machine } from "./plan/machine.ts";
import { serverEntry } from "./plan/plan.ts";

export interface Fault {
  detail: string;
  fix: string;
}

/** What is wrong with an agent's entry for our server, if anything. */
export function registrationFault(machine: Machine, agent: Agent): Fault | undefined {
  const { name, config } = agent;
  const item = serverEntry(machine, agent);
  const fix = isAside(agent) ? "Quit Aside, then run `jevtab setup`." : "Run `jevtab setup`.";
  let entry: Record<string, unknown> | undefined;
  try {
    const content = readContent(config);
    entry = entryIn(content && decodeText(content.bytes), item);
  } catch {
    return {
      detail: `${name}: ${config} cannot be read or parsed.`,
      fix: "Repair that file, then run `jevtab setup`.",
    };
  }
  if (!entry) return { detail: `${name}: ${config} has no entry for Jevtab.`, fix };
  if (!startsServer(entry, item)) return { detail: `${name}: the entry in ${config} starts another program.`, fix };
  if (entry.enabled !== false) return undefined;
  return { detail: `${name}: the entry in ${config} is disabled.`, fix: `Enable the jevtab server in ${name}.` };
}
