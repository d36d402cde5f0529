import { existsSync, statSync } from "node:fs";
import { JevtabError, messageOf } from "../../../../packages/core/src/protocol/errors.ts";
import type { Adapters } from "../adapter.ts";

const JSON_START = /^\s*[[{]/;
const FILE_NAME = /^(?:-|\S+\.(?:json|txt|md|ya?ml))$/i;

/** A flag that takes a JSON file also takes the JSON itself. */
function inlineJson<Given>(flag: string, given: Given): Given {
  if (typeof given !== "string" || !JSON_START.test(given)) return given;
  try {
    return JSON.parse(given);
  } catch (thrown) {
    throw new JevtabError("bad_input", `--${flag} is not JSON, or is cut short. ${messageOf(thrown)}`);
  }
}

/** A flag that takes text or JSON also takes a file with either. Text, such as a page's, may start with a bracket. */
async function contentOf<Given>(given: Given): Promise<Given | string> {
  if (typeof given !== "string") return given;
  const isFile = FILE_NAME.test(given) || (existsSync(given) && !statSync(given).isDirectory());
  const text = isFile ? await (await import("../../store/text-file.ts")).readText(given) : given;
  try {
    return JSON_START.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

type Choosing = Parameters<NonNullable<Adapters["choose"]>>[0];

async function choosingOf<Input extends Choosing>(input: Input): Promise<Input> {
  const candidates = inlineJson("candidates", input.candidates);
  return {
    ...input,
    candidates,
    history: inlineJson("history", input.history),
    observation: await contentOf(input.observation),
  };
}

export const decideAdapters: Adapters = {
  decide(input, { via, next }) {
    if (via !== "cli") return next(input);
    const history = inlineJson("history", input.history);
    if ((input.observation ?? input.tab ?? input.task) !== undefined) return next({ ...input, history });
    if (process.stdin.isTTY)
      throw new JevtabError("bad_usage", "There is no observation to decide on.", {
        fix: "Pipe one in, or pass --observation FILE. For a live tab, pass --tab ID or --task default.",
      });
    return next({ ...input, history, observation: "-" });
  },
  choose: async (input, { via, next }) => next(via === "cli" ? await choosingOf(input) : input),
  step: async (input, { via, next }) => next(via === "cli" ? await choosingOf(input) : input),
  validate: (input, { next }) => next({ ...input, candidates: inlineJson("candidates", input.candidates) }),
  async systemOne(input, { via, next }) {
    if (via !== "cli") return next(input);
    return next({ ...input, state: await contentOf(input.state), questions: inlineJson("questions", input.questions) });
  },
};
