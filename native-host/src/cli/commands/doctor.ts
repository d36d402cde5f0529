import type { Command } from "commander";
import type { Diagnosis } from "../../doctor/doctor.ts";
import { perform, withOutputFlags } from "../output.ts";

const MARKS = { passed: "✓", failed: "✗", skipped: "-" };
const NAME_WIDTH = 12;

/** jev-decide's doctor knows only this code for a failure, and its callers test for it. */
const FAILED = 3;

function forTerminal({ checks, summary }: Diagnosis): string {
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${MARKS[status]} ${name.padEnd(NAME_WIDTH)} ${detail}`,
    ...(fix ? [`${" ".repeat(NAME_WIDTH + 3)}Fix: ${fix}`] : []),
  ]);
  return [...lines, "", `${summary.passed} passed, ${summary.failed} failed, ${summary.skipped} skipped`].join("\n");
}

export function addDoctor(program: Command): void {
  const command = program
    .command("doctor")
    .description("Check every link, from the key to the agent's entry, and name the fix.")
    .option("--profile-id <ID>", "The browser profile, where several are running.");
  withOutputFlags(command).action(({ profileId }: { profileId?: string }) =>
    perform(command, async () => (await import("../../doctor/doctor.ts")).doctor(profileId), {
      terminal: forTerminal,
      exitCode: ({ status }) => (status === "ok" ? 0 : FAILED),
    }),
  );
}
