import type { Judgment } from "../../../../packages/core/src/judge/answers.ts";
import type { Ask } from "../../../../packages/core/src/judge/asks.ts";
import type { Passage } from "../../../../packages/core/src/judge/source.ts";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Arguments, Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import { runCommand } from "../command.ts";
import type { Inquest } from "../inquest.ts";
import { passagesOf } from "../passages.ts";
import { Base } from "../repository/base.ts";
import { generated, isSkipped, type TextFile } from "../repository/skip.ts";

/** Limit: the most files in one `jev_ask`. */
const MAX_ASK_FILES = 20;
/** Limit: the most files in one `jev_ask_files`. */
const MAX_EACH_FILES = 255;
/** Limit: the largest file that `jev_ask` and `jev_ask_files` show Jev, in bytes. */
const MAX_SHOWN_BYTES = 80_000;

function assertFew(count: number, most: number): void {
  if (count <= most) return;
  throw new JevtabError("too_large", `The paths name ${count} files, and the most is ${most}.`, {
    fix: "Name fewer files, or make several calls.",
  });
}

/** Only `locate` needs a file cut up. */
function passagesFor(asks: Ask[], files: TextFile[]): Passage[] | undefined {
  return asks.some(({ intent }) => intent === "locate") ? files.flatMap(passagesOf) : undefined;
}

function noteUnjudged(inquest: Inquest, { answers }: Judgment, path?: string): void {
  for (const { verdict, id, ask } of answers)
    if (verdict === "unjudged") inquest.leaveUnjudged(path ?? id ?? `ask ${ask}`);
}

export async function ask(input: Arguments<"codeAsk">, inquest: Inquest): Promise<Output<"codeAsk">> {
  const { repository, context } = inquest;
  if (input.command && !context.allowCommands) {
    throw new JevtabError("refused", "The user has not allowed commands.", {
      fix: "Run the command yourself and pass its output as `state`, or ask the user to start Jevtab with --allow-commands.",
    });
  }
  const { paths, unmatched } = repository.find(input.paths);
  assertFew(Math.max(paths.length, input.paths.length), MAX_ASK_FILES);
  const gone = unmatched.map(({ path }) => repository.normalise(path));
  const earlier = input.base
    ? await (await Base.at(repository, input.base)).read([...paths, ...gone], MAX_SHOWN_BYTES)
    : undefined;
  const files = inquest.keep(paths.map((path) => repository.read(path, MAX_SHOWN_BYTES)));
  inquest.keep(unmatched.filter((_, place) => !earlier?.has(gone[place] ?? "")));
  inquest.keep([...(earlier?.values() ?? [])]);
  const before = [...files.map(({ path }) => path), ...gone.filter((path) => earlier?.has(path))].flatMap((path) => {
    const file = earlier?.get(path);
    return !earlier || (file && isSkipped(file)) ? [] : [[path, file?.text ?? null]];
  });
  if (files.length + before.length === 0 && !input.state && !input.command) {
    return { answers: [], ...inquest.report("There is nothing to judge. Give a note, a readable file or a command.") };
  }

  const output = input.command ? await runCommand(input.command, repository.root, context.signal) : undefined;
  const state = {
    state: input.state,
    files: files.length > 0 ? Object.fromEntries(files.map(({ path, text }) => [path, text])) : undefined,
    files_before: earlier && Object.fromEntries(before),
    output,
  };
  const judgment = await inquest.judge.judge({ state, passages: passagesFor(input.asks, files) }, input.asks);
  noteUnjudged(inquest, judgment);
  const open = judgment.answers.some(({ verdict }) => /^(unsure|unjudged|cannot_tell)$/.test(verdict));
  const shown = files.map(({ path }) => path).join(", ") || "the material";
  return {
    ...judgment,
    output: output && { exit_code: output.exit_code, timed_out: output.timed_out, truncated: output.truncated },
    ...inquest.report(
      open
        ? `Read ${shown} yourself for what is still open.`
        : `Before you rely on a verdict that matters, check it in ${shown}.`,
    ),
  };
}

export async function askFiles(input: Arguments<"codeAskFiles">, inquest: Inquest): Promise<Output<"codeAskFiles">> {
  const { repository, judge, context } = inquest;
  const { paths, unmatched } = repository.find(input.paths);
  const wanted = inquest.keep<{ path: string }>([
    ...unmatched,
    ...paths.map((path) => (generated(path) ? { path, reason: generated(path) ?? "" } : { path })),
  ]);
  assertFew(wanted.length, MAX_EACH_FILES);
  const readable = inquest.keep(wanted.map(({ path }) => repository.read(path, MAX_SHOWN_BYTES)));
  let done = 0;
  const files = await Promise.all(
    readable.map(async (file) => {
      const source = { state: { path: file.path, content: file.text }, passages: passagesFor(input.asks, [file]) };
      const judgment = await judge.judge(source, input.asks);
      noteUnjudged(inquest, judgment, file.path);
      context.progress({ message: `${++done} of ${readable.length} files` });
      return { path: file.path, ...judgment };
    }),
  );
  const next =
    files.length > 0
      ? "Read the files whose verdicts matter, and those that are unsure or unjudged."
      : "The paths name no readable file, so nothing was asked.";
  return { files, ...inquest.report(next) };
}
