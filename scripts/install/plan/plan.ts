import { type Agent, isAside } from "./agents.ts";
import type { Browser } from "./browsers.ts";
import { hostLauncher, hostRegistration, JEVTAB } from "./host.ts";
import { DEFAULT_TOOL_INSTRUCTIONS } from "./instructions.ts";
import { type EntryItem, type Item, mergeShared } from "./items.ts";
import { commandFor, launcherText } from "./launcher.ts";
import { layoutOf, type Machine, pathOn } from "./machine.ts";

export interface Choices {
  browsers: Browser[];
  agents: Agent[];
  /** Tell the agents to prefer Jevtab to their other browser tools. */
  default_tool: boolean;
}

function programItems(machine: Machine): Item[] {
  const { app, cli, host } = layoutOf(machine);
  const { state } = machine;
  const cliText = launcherText(machine, { script: pathOn(machine, app, "cli.cjs"), state });
  return [
    { kind: "copy", owner: JEVTAB, path: app },
    hostLauncher(machine, host, pathOn(machine, app, "host.js"), state),
    { kind: "file", owner: JEVTAB, path: cli, text: cliText, executable: true },
  ];
}

export function serverEntry(machine: Machine, { name, config, servers, settings }: Agent): EntryItem {
  const server = commandFor(machine, layoutOf(machine).cli, ["mcp"]);
  return { kind: "entry", owner: name, path: config, at: [...servers, "jevtab"], server, settings };
}

function instructionItems(agent: Agent, defaultTool: boolean): Item[] {
  const { name: owner, instructions: path } = agent;
  if (!path) return [];
  if (isAside(agent)) return [{ kind: "block", owner, path }];
  if (!defaultTool) return [];
  // VS Code reads any number of such files, each with the pattern that it applies to.
  return path.endsWith(".instructions.md")
    ? [{ kind: "file", owner, path, text: `---\napplyTo: "**"\n---\n${DEFAULT_TOOL_INSTRUCTIONS}\n`, editable: true }]
    : [{ kind: "block", owner, path, text: DEFAULT_TOOL_INSTRUCTIONS }];
}

/** Everything that setup puts on a machine. */
export function planSetup(machine: Machine, { browsers, agents, default_tool }: Choices, skill: string): Item[] {
  const agentItems = (agent: Agent): Item[] => [
    serverEntry(machine, agent),
    {
      kind: "file",
      owner: agent.name,
      path: pathOn(machine, agent.skills, "jevtab/SKILL.md"),
      text: skill,
      editable: true,
    },
    ...instructionItems(agent, default_tool),
  ];
  return mergeShared([
    ...programItems(machine),
    ...browsers.flatMap((browser) => hostRegistration(machine, browser, layoutOf(machine).host)),
    ...agents.flatMap(agentItems),
  ]);
}
