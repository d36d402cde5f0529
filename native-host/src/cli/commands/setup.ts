import { type Command, InvalidArgumentError, Option } from "commander";
import { EXIT_CODES } from "../../../../packages/core/src/protocol/error-codes.ts";
import { exitCodeOf } from "../../../../packages/core/src/protocol/exit-code.ts";
import { AGENT_IDS } from "../../../../scripts/install/plan/agents.ts";
import { BROWSERS } from "../../../../scripts/install/plan/browsers.ts";
import type { SetupFlags } from "../../../../scripts/install/setup.ts";
import type { UninstallFlags } from "../../../../scripts/install/uninstall.ts";
import { perform, withOutputFlags } from "../output.ts";

const addOne = (text: string, earlier: string[] = []): string[] => [...earlier, text];
const addNames = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.trim().split(/\s*,\s*/)];

function parseSeconds(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError("It must be a whole number of seconds.");
  return Number(text);
}

function withDialogFlags(command: Command): Command {
  return withOutputFlags(command)
    .option("-y, --yes", "Ask nothing, and take the defaults.")
    .option("--dry-run", "Show the plan, and change nothing.")
    .addOption(new Option("--lang <CODE>", "The language. Default: the system's.").choices(["en", "ko"]));
}

/** On a terminal, the dialog has said everything already. */
const terminal = (): string => "";

export function addSetup(program: Command): void {
  const setup = program
    .command("setup")
    .description("Connect your browsers and agents, or update the installed copy.")
    .option("--browser <NAMES>", `From: ${Object.keys(BROWSERS).join(", ")}, none. Default: all found.`, addNames)
    .option("--browser-dir <DIR>", "Also the fork with this user-data folder (Linux, macOS).", addOne)
    .option("--registry-key <KEY>", "Also the fork that reads this registry key (Windows).", addOne)
    .option("--agent <NAMES>", `From: ${AGENT_IDS.join(", ")}, none. Default: all found.`, addNames)
    .option("--aside-account <NUMBERS>", "Aside's accounts, or none. Default: all found.", addNames)
    .option("--default-tool", "Tell the agents to prefer Jevtab to other browser tools.")
    .option("--no-default-tool", "Take that instruction out again.")
    .addOption(new Option("--key-stdin", "Read the key from stdin.").conflicts(["envFile", "key"]))
    .addOption(new Option("--env-file <FILE>", "Take the key from this file's TYPESAFE_API_KEY.").conflicts("key"))
    .option("--endpoint <URL>", "The endpoint to store with the key.")
    .option("--no-key", "Leave the keychain alone.")
    .option("--wait <SECONDS>", "How long to wait for the extension. Default: 600 on a terminal, else 0.", parseSeconds)
    .option("--no-wait", "Do not wait for the extension.");
  withDialogFlags(setup).action((flags: SetupFlags) =>
    perform(setup, async () => (await import("../../../../scripts/install/setup.ts")).setup(flags), {
      terminal,
      exitCode: (result) => (result.key?.status === "failed" ? EXIT_CODES.credential : exitCodeOf(result)),
    }),
  );

  const uninstall = program
    .command("uninstall")
    .description("Remove what setup added. The key and your recipes stay, unless you say otherwise.")
    .option("--remove-key", "Also remove the key and the stored secrets from the keychain.")
    .option("--remove-data", "Also remove recipes, receipts and the spending ledger.");
  withDialogFlags(uninstall).action((flags: UninstallFlags) =>
    perform(uninstall, async () => (await import("../../../../scripts/install/uninstall.ts")).uninstall(flags), {
      terminal,
    }),
  );
}
