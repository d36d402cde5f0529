import { messageOf } from "../../packages/core/src/protocol/errors.ts";
import { readInstallRecord } from "./apply/record.ts";
import { type Agent, isAside } from "./plan/agents.ts";
import { thisMachine } from "./plan/machine.ts";

// What the host asks of setup. The parsers and editors load only where setup has registered an agent.

export interface RegistrationCheck {
  status: "passed" | "failed" | "skipped";
  detail: string;
  fix?: string;
}

/** A launched browser is no part of what setup connected. */
async function registeredAgents(): Promise<Agent[]> {
  return process.env.JEVTAB_LAUNCH ? [] : ((await readInstallRecord(thisMachine()))?.agents ?? []);
}

/** The last link of readiness. One agent that has lost its entry must not stop the others. */
export async function checkRegistrations(): Promise<RegistrationCheck> {
  try {
    const agents = await registeredAgents();
    if (agents.length === 0) return { status: "skipped", detail: "Setup has registered no agent." };
    const { registrationFault } = await import("./registrations.ts");
    const faults = agents.map((agent) => registrationFault(thisMachine(), agent));
    const working = agents.filter((_, place) => !faults[place]).map(({ name }) => name);
    const details = faults.flatMap((fault) => fault?.detail ?? []);
    if (working.length === 0) return { status: "failed", detail: details.join(" "), fix: faults[0]?.fix };
    return { status: "passed", detail: [`${working.join(", ")}.`, ...details].join(" ") };
  } catch (thrown) {
    return { status: "skipped", detail: messageOf(thrown) };
  }
}

let lastSwitch: { enabled: boolean; done: Promise<void> } | undefined;

/** Tells Aside's agent of the switch. Changes are applied in order, and a failure never holds up the switch. */
export function onSwitch(enabled: boolean): Promise<void> {
  const sync = async (): Promise<void> => {
    const agents = await registeredAgents();
    if (agents.some(isAside)) await (await import("./aside.ts")).syncAsideInstructions(agents, enabled);
  };
  if (lastSwitch?.enabled !== enabled) {
    const done = (lastSwitch?.done ?? Promise.resolve()).then(sync).catch(() => {});
    lastSwitch = { enabled, done };
  }
  return lastSwitch.done;
}
