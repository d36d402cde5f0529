import type { Command } from "commander";
import { perform, withOutputFlags } from "../output.ts";

interface SetFlags {
  origin: string;
  force?: boolean;
}

const store = () => import("../../secrets/store.ts");

async function setSecret(name: string, { origin, force = false }: SetFlags) {
  const { planSecret, storeSecret } = await store();
  const { readHidden } = await import("../hidden-input.ts");
  const planned = await planSecret(name, origin, force);
  await storeSecret(planned, await readHidden(`The value of ${name}, for ${planned.origin}`));
  return { status: "ok", ...planned };
}

async function listSecrets() {
  return { status: "ok", secrets: await (await store()).listSecrets() };
}

async function removeSecret(name: string) {
  await (await store()).removeSecret(name);
  return { status: "ok", removed: name };
}

export function addSecret(program: Command): void {
  const secret = program.command("secret").description("Keep logins in the keychain, for an agent to use by name.");
  const subcommand = (usage: string, summary: string): Command =>
    withOutputFlags(secret.command(usage).description(summary));

  subcommand("set <name>", "Store a value, from a masked prompt or stdin.")
    .requiredOption("--origin <URL>", "The only site that it may be typed into.")
    .option("--force", "Replace a secret of the same name.")
    .action((name: string, flags: SetFlags, command: Command) =>
      perform(command, () => setSecret(name, flags), {
        terminal: ({ origin }) => `Stored ${name} in the keychain. It is typed only into ${origin}.`,
      }),
    );
  subcommand("list", "List the names and their sites, never the values.").action((_, command: Command) =>
    perform(command, listSecrets, {
      terminal: ({ secrets }) => secrets.map(({ name, origin }) => `${name}  ${origin}`).join("\n") || "No secrets.",
    }),
  );
  subcommand("remove <name>", "Remove a secret from the keychain.").action((name: string, _, command: Command) =>
    perform(command, () => removeSecret(name), { terminal: () => `Removed ${name}.` }),
  );
}
