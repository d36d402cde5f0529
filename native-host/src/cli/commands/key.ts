import type { Command } from "commander";
import { perform, withOutputFlags } from "../output.ts";

const work = (): Promise<typeof import("../../credentials/commands.ts")> => import("../../credentials/commands.ts");

export function addKey(program: Command): void {
  const key = program.command("key").description("Keep Jev's API key in the OS keychain.");

  const set = key
    .command("set")
    .description("Store a key from a masked prompt, or from stdin. It is never an argument.")
    .option("--endpoint <URL>", "The only address that the key may go to. The default is the one in effect.")
    .option("--check", "Ask Jev a tiny question with the key first, and store it only if that works.")
    // The usual complaint about an argument would print it, and it may be the key.
    .allowExcessArguments();
  withOutputFlags(set).action((flags: { endpoint?: string; check?: boolean }) =>
    perform(set, async () => (await work()).setKey(flags, set.args), {
      terminal: ({ store, endpoint, note }) =>
        [`The key is stored (${store}), for ${endpoint}.`, note].filter(Boolean).join("\n"),
    }),
  );

  const status = key.command("status").description("Show which key is in effect, without the key.");
  withOutputFlags(status).action(() =>
    perform(status, async () => (await work()).keyStatus(), {
      terminal: ({ source, length, endpoint, model }) =>
        `Source    ${source}\nLength    ${length} characters\nEndpoint  ${endpoint}\nModel     ${model}`,
    }),
  );

  const remove = key.command("remove").description("Remove the key from the keychain.");
  withOutputFlags(remove).action(() =>
    perform(remove, async () => (await work()).forgetKey(), {
      terminal: ({ removed, note }) =>
        [removed ? "The key is removed." : "The keychain held no key.", note].filter(Boolean).join("\n"),
    }),
  );
}
