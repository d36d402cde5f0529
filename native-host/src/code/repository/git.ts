import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { JevtabError, messageOf } from "../../../../packages/core/src/protocol/errors.ts";

export interface GitResult {
  ok: boolean;
  output: Buffer;
  complaint: string;
}

// Paths are never patterns, and no program that a repository's configuration names is started to list its files.
const GIT_FLAGS = ["--literal-pathspecs", "--no-optional-locks", "-c", "core.fsmonitor=false"];

/** Runs git without a shell. */
export async function git(folder: string, args: string[], input = ""): Promise<GitResult> {
  const flags = args[0] === "check-ignore" ? GIT_FLAGS.slice(1) : GIT_FLAGS;
  const child = spawn("git", [...flags, ...args], { cwd: folder });
  child.stdin.on("error", () => {}).end(input);
  try {
    const [output, complaint, [code]] = await Promise.all([
      buffer(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { ok: code === 0, output, complaint: complaint.trim() };
  } catch (thrown) {
    throw new JevtabError("not_a_repository", `git could not be run. ${messageOf(thrown)}`, { fix: "Install git." });
  }
}

/** The fields of a `-z` listing. */
export function fieldsOf({ output }: GitResult): string[] {
  return output.toString().split("\0").slice(0, -1);
}

export async function gitList(folder: string, args: string[]): Promise<string[]> {
  const result = await git(folder, args);
  if (!result.ok) throw new JevtabError("not_a_repository", `git ${args[0]} failed. ${result.complaint}`);
  return fieldsOf(result);
}
