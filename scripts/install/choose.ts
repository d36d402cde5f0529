import { resolve } from "node:path";
import { JevtabError } from "../../packages/core/src/protocol/errors.ts";
import { isFolder } from "./apply/disk.ts";
import type { InstallRecord } from "./apply/record.ts";
import { isRegistryKey } from "./apply/registry.ts";
import { type Found, isInstalled } from "./detect.ts";
import type { Dialog } from "./dialog/dialog.ts";
import { knownAgents } from "./plan/agents.ts";
import { type Browser, knownBrowsers, otherBrowser } from "./plan/browsers.ts";
import type { Machine } from "./plan/machine.ts";
import type { Choices } from "./plan/plan.ts";

export interface ChoiceFlags {
  browser?: string[];
  browserDir?: string[];
  registryKey?: string[];
  agent?: string[];
  asideAccount?: string[];
  defaultTool?: boolean;
}

interface Target {
  id: string;
  name: string;
}

function named<T extends Target>(flag: string, names: string[], known: T[]): T[] {
  const nameOf = ({ id }: T): string => id.replace(/^aside:/, "");
  return names
    .map((name) => name.toLowerCase())
    .filter((name) => name !== "none")
    .map((name) => {
      const target = known.find((candidate) => nameOf(candidate) === name);
      if (target) return target;
      const fix = `Give one of: ${[...known.map(nameOf), "none"].join(", ")}.`;
      throw new JevtabError("bad_usage", `${flag} ${name} names nothing that setup knows on this system.`, { fix });
    });
}

function forks(machine: Machine, { browserDir = [], registryKey = [] }: ChoiceFlags): Browser[] {
  const refuse = (message: string, fix: string): never => {
    throw new JevtabError("bad_usage", message, { fix });
  };
  const keyFix = "Give --registry-key a key such as HKCU\\Software\\Maker\\Browser.";
  const folderFix = "Give --browser-dir the folder above the Profile Path that chrome://version shows.";
  if (machine.system === "windows") {
    if (browserDir.length > 0) refuse("On Windows a browser finds its hosts in the registry.", keyFix);
    for (const key of registryKey) if (!isRegistryKey(key)) refuse(`${key} is not a key of this user.`, keyFix);
    return registryKey.map((key) => otherBrowser(machine, key));
  }
  if (registryKey.length > 0) refuse("Only Windows has a registry.", folderFix);
  const browsers = browserDir.map((folder) => otherBrowser(machine, resolve(folder)));
  for (const { folder = "" } of browsers) if (!isFolder(folder)) refuse(`${folder} is not a folder.`, folderFix);
  return browsers;
}

/** Today's description of a target takes the place of the recorded one. */
function union<T extends Target>(...lists: T[][]): T[] {
  return [...new Map(lists.flat().map((target) => [target.id, target])).values()];
}

/** Settles what to connect, from flags, questions or defaults. What an earlier setup connected stays connected. */
export async function choose(
  machine: Machine,
  found: Found,
  earlier: InstallRecord | undefined,
  flags: ChoiceFlags,
  dialog: Dialog,
): Promise<Choices> {
  const { words } = dialog;
  const keptBrowsers = earlier?.browsers.filter(({ folder }) => !folder || isFolder(folder)) ?? [];
  const keptAgents = earlier?.agents.filter(isInstalled) ?? [];
  const isKept = ({ id }: Target): boolean => [...keptBrowsers, ...keptAgents].some((kept) => kept.id === id);
  const ask = async <T extends Target>(question: string, detected: T[]): Promise<T[]> => [
    ...detected.filter(isKept),
    ...(await dialog.pick(
      question,
      detected.filter((target) => !isKept(target)),
    )),
  ];

  // Every flag is judged before the first question.
  const others = forks(machine, flags);
  const namedBrowsers = flags.browser && named("--browser", flags.browser, knownBrowsers(machine));
  const namedAgents = flags.agent && named("--agent", flags.agent, knownAgents(machine));
  const namedAccounts = flags.asideAccount && named("--aside-account", flags.asideAccount, found.accounts);

  const browsers = namedBrowsers ?? (await ask(words.pickBrowsers, found.browsers));
  const agents = namedAgents ?? (await ask(words.pickAgents, found.agents));
  const accounts = namedAccounts ?? (await ask(words.pickAccounts, found.accounts));
  const wasDefault = earlier?.default_tool ?? false;
  const offerDefault = !wasDefault && agents.some((agent) => agent.instructions && !isKept(agent));
  return {
    browsers: union(keptBrowsers, browsers, others),
    agents: union(keptAgents, agents, accounts),
    default_tool: flags.defaultTool ?? (offerDefault ? await dialog.confirm(words.askDefaultTool, false) : wasDefault),
  };
}
