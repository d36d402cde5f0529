import { type Command, Option } from "commander";
import type { ServerOptions } from "../../mcp/server.ts";
import { withLaunchFlags } from "./launch.ts";

export function addMcp(program: Command): void {
  const command = program
    .command("mcp")
    .description("Serve Jevtab's tools to an agent, over stdio.")
    .addOption(new Option("--tools <SET>", "The tool set.").choices(["browser", "code"]).default("browser"))
    .option("--standalone", "Serve only the four tools that need no page, with no browser.")
    .option("--allow-commands", "Let the code tools run a `command`.")
    .option("--profile-id <ID>", "The browser profile, where several are running.")
    .addOption(
      new Option("--launch", "Give the agent a browser of its own, with the flags below.").conflicts([
        "standalone",
        "profileId",
      ]),
    );
  withLaunchFlags(command).action(async (url: string | undefined, flags: ServerOptions) => {
    (await import("../../mcp/server.ts")).serveMcp({ ...flags, url });
  });
}
