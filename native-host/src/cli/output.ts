import type { Command } from "commander";
import { EXIT_CODES } from "../../../packages/core/src/protocol/error-codes.ts";
import { toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { exitCodeOf } from "../../../packages/core/src/protocol/exit-code.ts";
import type { CallOptions, Progress } from "../../../packages/core/src/protocol/rpc/peer.ts";

export interface Style<Result> {
  /** The result for a person at a terminal. Without it, or if it gives nothing, the result is printed as JSON. */
  terminal?: (result: Result) => string | undefined | Promise<string | undefined>;
  /** Failures too are printed as JSON on a terminal. */
  alwaysJson?: boolean;
  exitCode?: (result: Result) => number;
}

interface OutputFlags {
  json?: boolean;
  compact?: boolean;
}

export function withOutputFlags(command: Command): Command {
  return command.option("--json", "Print JSON on a terminal too.").option("--compact", "Print the JSON on one line.");
}

/** Text from a page must not steer the terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "�");
}

function forPerson({ json, compact }: OutputFlags): boolean {
  return process.stdout.isTTY && !json && !compact;
}

function printJson(document: unknown, { compact }: OutputFlags): void {
  process.stdout.write(`${JSON.stringify(document, null, compact ? 0 : 2)}\n`);
}

export function printFailure(thrown: unknown, flags: OutputFlags): void {
  const error = toJevtabError(thrown);
  if (forPerson(flags)) process.stderr.write(inert(`Error (${error.code}): ${error.message}\n${error.fix}\n`));
  else printJson(error, flags);
  process.exitCode = EXIT_CODES[error.type];
}

function printProgress({ message }: Progress): void {
  if (process.stderr.isTTY) process.stderr.write(`${inert(message)}\n`);
}

/** Does a command's work, then prints exactly one result or failure and sets the exit code. */
export async function perform<Result>(
  command: Command,
  work: (options: CallOptions) => Promise<Result>,
  { terminal, alwaysJson, exitCode = exitCodeOf }: Style<Result> = {},
): Promise<void> {
  const flags: OutputFlags = { ...command.opts(), ...(alwaysJson && { json: true }) };
  try {
    const result = await work({ onProgress: printProgress });
    const text = forPerson(flags) ? await terminal?.(result) : undefined;
    if (text === undefined) printJson(result, flags);
    else process.stdout.write(`${inert(text)}\n`);
    process.exitCode = exitCode(result);
  } catch (thrown) {
    printFailure(thrown, flags);
  }
}
