import { type Command, InvalidArgumentError, Option } from "commander";
import type { AddFlags } from "../../eval/add.ts";
import type { EvalFlags } from "../../eval/evaluate.ts";
import { perform, withOutputFlags } from "../output.ts";

function parseDollars(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("It must be a number of dollars.");
  return Number(text);
}

export function addEval(program: Command): void {
  const group = program.command("eval").description("Measure a provider's decisions on a suite of cases.");

  const run = group
    .command("run", { isDefault: true })
    .description("Decide every case, and report accuracy, cost and latency. This is the default.")
    .argument("[file]", "A suite. The default is the one that comes with Jevtab.")
    .option("--suite <FILE>", "The same as the argument.")
    .addOption(new Option("--provider <NAME>", "Who decides.").choices(["jev", "local"]).default("jev"))
    .option("--model <NAME>", "Jev's model.")
    .option("--split <NAME>", "Only the cases of this split. The shipped suite has `tuning` and `untuned`.")
    .option("--estimate", "State the cost, and send nothing.")
    .option("--max-cost <USD>", "Refuse to start if the estimate is higher.", parseDollars, 1);
  withOutputFlags(run).action(async (file: string | undefined, flags: EvalFlags) => {
    const { evaluate, renderReport } = await import("../../eval/evaluate.ts");
    await perform(run, (options) => evaluate({ suite: file, ...flags }, options), { terminal: renderReport });
  });

  const add = group
    .command("add")
    .description("Add a case from a live tab to a suite, which is made if it does not exist.")
    .requiredOption("--suite <FILE>", "The suite.")
    .requiredOption("--goal <TEXT>", "The goal.")
    .addOption(
      new Option("--target <REF...>", "The refs that would be right, from `jevtab observe`.").conflicts("none"),
    )
    .option("--none", "The page has no right target.")
    .option("--kind <NAME>", "A group that the report counts apart.")
    .option("--split <NAME>", "The case's split.")
    .option("--tab <ID>", "The tab to use, in place of the task's current tab.")
    .option("--task <NAME>", "The task to work in.")
    .option("--profile-id <ID>", "The browser profile, where several are running.");
  withOutputFlags(add).action((flags: AddFlags) =>
    perform(add, async () => (await import("../../eval/add.ts")).addCase(flags), {
      terminal: ({ suite, cases, targets }) =>
        `Added case ${cases} to ${suite}. Right: ${targets.join(", ") || "no target"}.`,
    }),
  );
}
