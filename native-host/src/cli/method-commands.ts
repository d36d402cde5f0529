import type { Command } from "commander";
import { type CatalogEntry, catalog } from "../../../packages/core/src/protocol/catalog.ts";
import type { MethodName } from "../../../packages/core/src/protocol/methods/index.ts";
import { Client } from "../client/client.ts";
import { helpOf, kebab, optionFor } from "./flags.ts";
import { perform, withOutputFlags } from "./output.ts";

/** The summaries of commands that only hold others. */
const GROUPS: Record<string, string> = {
  code: "Get Jev's judgment about the files of this repository.",
  recipe: "List, show and remove saved recipes.",
};

/** The words of a method's command: `["recipe", "list"]`. */
export function commandWords(name: string, { command }: CatalogEntry): string[] {
  return (command ?? kebab(name)).split(" ");
}

function commandAt(program: Command, words: string[]): Command {
  return words.reduce(
    (parent, word) =>
      parent.commands.find((command) => command.name() === word) ??
      parent.command(word).description(GROUPS[word] ?? ""),
    program,
  );
}

function addMethod(program: Command, name: MethodName, method: CatalogEntry): void {
  const { summary, fields, required, positionals = [], runs, toolset } = method;
  const command = commandAt(program, commandWords(name, method))
    .description(summary)
    .helpGroup("For agents and scripts:");
  for (const field of positionals) {
    const schema = fields[field] ?? {};
    const word = schema.type === "array" ? `${field}...` : field;
    command.argument(required.includes(field) ? `<${word}>` : `[${word}]`, helpOf(schema));
  }
  const options = Object.entries(fields)
    .filter(([field]) => !positionals.includes(field))
    .map(([field, schema]) => [field, optionFor(field, schema).makeOptionMandatory(required.includes(field))] as const);
  for (const [, option] of options) command.addOption(option);
  if (runs !== "caller" && !fields.profile_id)
    command.option("--profile-id <ID>", "The browser profile, where several are running.");
  if (toolset === "code" && "command" in fields) command.option("--allow-commands", "Let `--command` run.");

  withOutputFlags(command).action(() => {
    const flags = command.opts();
    const input = Object.fromEntries([
      ...positionals.map((field, place) => [field, command.processedArgs[place]]),
      ...options.map(([field, option]) => [field, flags[option.attributeName()]]),
    ]);
    const client = new Client({ via: "cli", profileId: flags.profileId, allowCommands: flags.allowCommands });
    return perform(command, (callOptions) => client.call(name, input, callOptions), {
      alwaysJson: command.name() === "decide",
      terminal: async (output) => (await import("../present/index.ts")).presenters[name]?.terminal?.(output as never),
    });
  });
}

/** Adds a command for each method of the table. Given the first word of a call, it adds only what that can mean. */
export function addMethodCommands(program: Command, word?: string): void {
  for (const [name, method] of Object.entries(catalog)) {
    if (word === undefined || commandWords(name, method)[0] === word) addMethod(program, name as MethodName, method);
  }
}
