import { Command, CommanderError } from "commander";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { addMethodCommands } from "./method-commands.ts";
import { printFailure } from "./output.ts";

const words = process.argv.slice(2);
const program = new Command("jevtab")
  .description("Lets an agent work in your own browser at the speed of Jev.")
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: () => {} });

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", () => process.exit());

dispatch().catch(explain);

async function dispatch(): Promise<void> {
  // A method's call loads and builds nothing that belongs to another command.
  addMethodCommands(program, words[0] ?? "");
  if (program.commands.length === 0) {
    (await import("./commands/index.ts")).addPeopleCommands(program.commandsGroup("For people:"));
    addMethodCommands(program);
  }
  await program.parseAsync();
}

function explain(thrown: unknown): void {
  if (!(thrown instanceof CommanderError)) printFailure(thrown, {});
  else if (thrown.code === "commander.help") process.exitCode = thrown.exitCode && 2;
  else if (thrown.exitCode !== 0)
    printFailure(usageError(thrown), {
      compact: words.includes("--compact"),
      json: words[0] === "decide" || words.includes("--json"),
    });
}

function usageError({ message }: CommanderError): JevtabError {
  const known = program.commands.some((command) => command.name() === words[0]);
  const cause = message.replace(/^error: /, "").replaceAll("\n", " ");
  return new JevtabError("bad_usage", cause, { fix: `Run \`jevtab ${known ? `${words[0]} ` : ""}--help\`.` });
}
