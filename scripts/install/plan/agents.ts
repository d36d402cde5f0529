import { configHome, type Machine, pathOn } from "./machine.ts";

export const AGENT_IDS = ["claude", "codex", "gemini", "vscode", "cursor"] as const;

/** An agent, or one account of Aside, on one machine. */
export interface Agent {
  id: string;
  name: string;
  /** It is installed if this folder or its config file exists. */
  folder: string;
  /** The file that lists its MCP servers, and the path of that list in it. */
  config: string;
  servers: string[];
  /** What a server's entry needs beside its command and arguments. */
  settings: Record<string, unknown>;
  skills: string;
  /** The file of instructions that it reads for every task. */
  instructions?: string;
}

export function knownAgents(machine: Machine): Agent[] {
  const { home, env } = machine;
  const path = (...parts: string[]): string => pathOn(machine, ...parts);
  const claude = env.CLAUDE_CONFIG_DIR || path(home, ".claude");
  const codex = env.CODEX_HOME || path(home, ".codex");
  const vscode = path(configHome(machine), "Code/User");
  const usual = { servers: ["mcpServers"], settings: {}, skills: path(home, ".agents/skills") };
  const agents: Record<(typeof AGENT_IDS)[number], Omit<Agent, "id">> = {
    claude: {
      ...usual,
      name: "Claude Code",
      folder: claude,
      config: path(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
      settings: { type: "stdio" },
      skills: path(claude, "skills"),
      instructions: path(claude, "CLAUDE.md"),
    },
    codex: {
      ...usual,
      name: "Codex",
      folder: codex,
      config: path(codex, "config.toml"),
      servers: ["mcp_servers"],
      // Codex gives a call 60 s, which is less than a run's default budget.
      settings: { tool_timeout_sec: 300 },
      instructions: path(codex, "AGENTS.md"),
    },
    gemini: {
      ...usual,
      name: "Gemini CLI",
      folder: path(home, ".gemini"),
      config: path(home, ".gemini/settings.json"),
      instructions: path(home, ".gemini/GEMINI.md"),
    },
    vscode: {
      ...usual,
      name: "VS Code",
      folder: vscode,
      config: path(vscode, "mcp.json"),
      servers: ["servers"],
      settings: { type: "stdio" },
      instructions: path(vscode, "prompts/jevtab.instructions.md"),
    },
    cursor: { ...usual, name: "Cursor", folder: path(home, ".cursor"), config: path(home, ".cursor/mcp.json") },
  };
  return AGENT_IDS.map((id) => ({ id, ...agents[id] }));
}

export function asideAccountsFolder(machine: Machine): string {
  return pathOn(machine, machine.home, ".aside/u");
}

export function asideAccount(machine: Machine, account: string): Agent {
  const folder = pathOn(machine, asideAccountsFolder(machine), account);
  return {
    id: `aside:${account}`,
    name: `Aside ${account}`,
    folder,
    config: pathOn(machine, folder, "settings.json"),
    servers: ["mcp", "servers"],
    settings: { enabled: true, transport: "stdio", env: {} },
    skills: pathOn(machine, folder, "skills/user"),
    instructions: pathOn(machine, folder, "AGENTS.md"),
  };
}

export function isAside({ id }: Agent): boolean {
  return id.startsWith("aside:");
}
