import { type Outcome, tournament } from "../../../../packages/core/src/jev/tournament.ts";
import type { Lead } from "../../../../packages/core/src/protocol/code-results.ts";
import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Arguments, Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { rank } from "../../../../packages/core/src/text/rank.ts";
import type { Inquest } from "../inquest.ts";
import { asWords, cut, likeliestFirst } from "../passages.ts";
import { generated, type TextFile } from "../repository/skip.ts";

/** How many names Jev rates, how many files then show it a passage, and how long that is. */
const EFFORTS = {
  quick: { names: 60, passages: 8, length: 500 },
  default: { names: 254, passages: 20, length: 800 },
  thorough: { names: 1016, passages: 20, length: 2000 },
};
const SURE = 0.7;
const WORDS_FOR_CERTAINTY = 5;
const RUNNERS_UP = 4;
/** A name rated this far above an even share earns its file a passage, whatever its words match. */
const STANDS_OUT = 3;
const RANKED_LENGTH = 100_000;

function wordsOf({ path, text }: TextFile): string[] {
  return [asWords(path), asWords(text.slice(0, RANKED_LENGTH))];
}

function passageOf(query: string, file: TextFile, length: number): string {
  const units = cut(file);
  const best = rank(query, units, ({ name, text }) => [asWords(name), asWords(text)]).map(({ item }) => item);
  return clip((best.length > 0 ? best : units).map(({ text }) => text).join("\n…\n"), length);
}

function wordsIn(text: string): number {
  return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].filter(
    ({ isWordLike }) => isWordLike,
  ).length;
}

export async function findFiles(input: Arguments<"codeFindFiles">, inquest: Inquest): Promise<Output<"codeFindFiles">> {
  const { repository, judge, context } = inquest;
  const { goal, keywords, scope = ".", exclude } = input;
  const effort = EFFORTS[input.effort];
  const [inScope, excluded] = [repository.matcher([scope].flat()), repository.matcher(exclude)];
  const paths = [...repository.files].filter((path) => inScope(path) && !excluded(path));
  const files = inquest.keep(
    paths.map((path) => (generated(path) ? { path, reason: generated(path) ?? "" } : repository.read(path))),
  );
  const searched = files.length;
  if (searched === 0)
    return {
      verdict: "none",
      runners_up: [],
      searched,
      ...inquest.report("The scope holds no readable file. Widen it."),
    };

  async function rate(
    options: TextFile[],
    instructions: string,
    describe: (file: TextFile) => string,
  ): Promise<Outcome<TextFile> | undefined> {
    const keys = new Map(options.map((file, place) => [file, `f${place + 1}`]));
    const contest = {
      options,
      key: (file: TextFile) => keys.get(file) ?? "",
      describe,
      instructions,
      state: () => ({ goal, keywords }),
    };
    return tournament(judge.client, contest, context.signal).catch((thrown) => {
      if (!(thrown instanceof JevtabError && ["model", "credential"].includes(thrown.type))) throw thrown;
      inquest.leaveUnjudged(`${options.length} files: ${thrown.message}`);
      return undefined;
    });
  }
  const query = asWords([goal, ...keywords].join(" "));
  const names = likeliestFirst(query, files, wordsOf).slice(0, effort.names);
  // Where every file will show a passage anyway, rating the names would decide nothing.
  const named =
    names.length > effort.passages
      ? await rate(names, "Which file, by its name, most likely serves the goal?", ({ path }) => path)
      : undefined;
  const rated = named?.ranking ?? [];
  const standing = rated
    .filter(({ probability }) => probability >= Math.max(STANDS_OUT / names.length, 0.03))
    .slice(0, effort.passages / 2);
  const finalists = [...new Set([...standing.map(({ option }) => option), ...names])].slice(0, effort.passages);
  const final = await rate(
    finalists,
    "Which file serves the goal? Each option shows a passage of the file.",
    (file) => `${file.path}\n${passageOf(query, file, effort.length)}`,
  );

  if (!final) {
    const runners_up = finalists.slice(0, RUNNERS_UP + 1).map(({ path }) => ({ place: path }));
    return {
      verdict: "unjudged",
      runners_up,
      searched,
      ...inquest.report("Read the runners-up, which match the goal's words best."),
    };
  }
  const leads: Lead[] = final.ranking
    .filter(({ probability }) => probability > 0)
    .map(({ option, probability }) => ({ place: option.path, probability }));
  const file = leads.find(({ place }) => place === final.winner?.path);
  const runners_up = leads.filter((lead) => lead !== file).slice(0, RUNNERS_UP);
  if (!file)
    return {
      verdict: "none",
      runners_up,
      searched,
      ...inquest.report("No file stood out. Search for a symbol, or give keywords."),
    };
  const brief = wordsIn(goal) < WORDS_FOR_CERTAINTY;
  const sure = !brief && (file.probability ?? 0) >= SURE;
  const next = sure
    ? `Read ${file.place}.`
    : `Read ${file.place}, then the runners-up.${brief ? " A goal of five words or more finds better." : ""}`;
  return { verdict: sure ? "found" : "unsure", file, runners_up, searched, ...inquest.report(next) };
}
