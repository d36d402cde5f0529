import { type Command, InvalidArgumentError, Option } from "commander";
import { Client } from "../../client/client.ts";
import type { LaunchOptions } from "../../launch/launch.ts";
import { printFailure } from "../output.ts";

function parseWindowSize(text: string): string {
  if (!/^\d{3,5}x\d{3,5}$/i.test(text)) throw new InvalidArgumentError("It must be like 1280x800.");
  return text;
}

export function withLaunchFlags(command: Command): Command {
  return command
    .argument("[url]", "A page to open. Its site is allowed.")
    .option("--headless", "Show no window. This is the default where there is no display.")
    .option("--unattended", "Allow every site and skip approvals, in this browser only.")
    .addOption(new Option("--provider <NAME>", "Who decides.").choices(["jev", "local"]))
    .option("--profile <DIR>", "Keep the browser's profile in this folder, in place of a temporary one.")
    .option("--window-size <WxH>", "The window's size.", parseWindowSize);
}

export function addLaunch(program: Command): void {
  const command = program.command("launch").description("Start a separate browser with Jevtab ON, until signalled.");
  withLaunchFlags(command).action(async (url: string | undefined, flags: LaunchOptions) => {
    const { launch } = await import("../../launch/launch.ts");
    const { stopSignal } = await import("../../launch/stop-signal.ts");
    const signal = stopSignal();
    try {
      const browser = await launch({ ...flags, url }, new Client({ via: "cli" }), signal);
      process.stdout.write(`${JSON.stringify(browser.ready)}\n`);
      await browser.exited;
    } catch (thrown) {
      if (!signal.aborted) printFailure(thrown, { compact: true });
    }
  });
}
