import type { Change } from "../apply/reconcile.ts";
import type { Reason } from "../edit/untouched.ts";

export const ENGLISH = {
  yes: "Yes",
  no: "No",
  pickHint: "Space ticks, Enter goes on",
  setupTitle: "Jevtab setup",
  pickBrowsers: "Which browsers should Jevtab work in?",
  pickAgents: "Which agents should get Jevtab's tools?",
  pickAccounts: "Which Aside accounts should get Jevtab's tools?",
  askDefaultTool: "Make Jevtab these agents' default browser tool? This adds a few lines to their instructions.",
  askKey: "Paste your Jev key, or press Enter to go on without one.",
  askApply: "Make these changes?",
  askTerminal: "There is no terminal to ask on.",
  askTerminalFix: "Pass --yes to take the defaults, or --dry-run to see the plan.",
  cancelled: "Nothing was changed.",
  cancelledFix: "Run the command again whenever you like.",
  dryRun: "This was a dry run. Nothing was changed.",
  plan: "The plan",
  upToDate: "Everything is up to date.",
  actions: { add: "add", update: "update", remove: "remove" },
  kinds: {
    copy: (path: string) => `the program and extension in ${path}`,
    file: (path: string) => path,
    entry: (path: string) => `one MCP server entry in ${path}`,
    block: (path: string) => `one marked block in ${path}`,
  } satisfies Record<Change["kind"], unknown>,
  untouched: (path: string, why: string) => `${path} is left as it is: ${why}`,
  reasons: {
    unparsable: "it cannot be parsed. Repair it, then run this again.",
    unreadable: "it cannot be read. Check its permissions, then run this again.",
    encoding: "it is not UTF-8 or UTF-16. Save it as UTF-8, then run this again.",
    read_only: "it is read-only. Make it writable, then run this again.",
    markers: "one of Jevtab's two markers is missing. Remove the rest of the block, then run this again.",
    edited: "you have edited it.",
  } satisfies Record<Reason, string>,

  noBrowser: "No browser is connected. Start yours once and run setup again, or name its folder with --browser-dir.",
  noAgent: (command: string) => `No agent is connected. Any MCP client can start Jevtab with: ${command}`,
  confined: (name: string) =>
    `${name} is left out: its sandbox cannot start Jevtab's host. Install that browser from a .deb or .rpm package.`,
  askQuitAside: "Aside is running, and may overwrite its settings. Quit it now. Go on?",
  asideRunning: "Aside was running, and may overwrite its settings. Quit it, then run `jevtab setup` again.",
  entryLost: (name: string) => `${name} has lost its entry for Jevtab. Quit it, then run \`jevtab setup\` again.`,
  installed: (version: string) => `Jevtab ${version} is installed, and its host starts.`,

  keyStored: (store: string) => `The key works, and is stored in ${store}.`,
  keyUnchecked: (store: string, why: string) => `The key is stored in ${store}, but could not be checked. ${why}`,
  keyKept: "The key that you have stays in use.",
  keyAbsent: "No key is stored. Add one later with `jevtab key set`, or choose the `local` provider in the popup.",
  keyInShell:
    "TYPESAFE_API_KEY is set in this shell, but a browser started from the desktop will not have it. Store it with `jevtab key set`.",
  keyRefused: "Jev does not accept that as a key, so it was not stored. Check it and paste it again.",
  keyFailed: (why: string) => `The key was not stored. ${why}`,

  loadTitle: "One step is yours",
  loadSteps: (folder: string, shortcut: string) => [
    "Open chrome://extensions in the browser, and turn on Developer mode.",
    `Press "Load unpacked" and choose this folder (${shortcut} lets you paste it):\n   ${folder}`,
    "Press Jevtab's toolbar icon, and switch it ON.",
  ],
  reload: "The browser still runs the old Jevtab. Press Reload on its card in chrome://extensions.",
  restartAgents: (names: string) => `Restart ${names} to load the tools.`,
  refreshAside: 'In Aside, press "Refresh tools".',
  command: (path: string) => `The jevtab command is also at ${path}`,
  waiting: "Waiting for the extension to connect (Ctrl+C stops waiting)",
  connected: (browser: string) => `The extension is connected in ${browser}.`,
  notConnected: "The extension has not connected yet. `jevtab doctor` checks every link.",
  done: "Done.",
  incomplete: "Done, but for what is named above.",

  uninstallTitle: "Jevtab uninstall",
  askRemoveKey: "Also remove the key and the stored secrets from the keychain?",
  askRemoveData: "Also remove your recipes, receipts and spending ledger?",
  notInstalled: "Setup has added nothing that is still there.",
  keyToRemove: "the key and the stored secrets",
  keychainFailed: (why: string) => `The key was not removed. ${why}`,
  keyStays: "Any key and secrets stay in the keychain. --remove-key removes them.",
  dataStays: (folder: string) => `Your recipes and records stay in ${folder}. --remove-data removes them.`,
  removeExtension: "Remove Jevtab's card in chrome://extensions: only the browser can do that.",
};

export type Words = typeof ENGLISH;
