import type { ChoiceQuestion } from "../../../packages/core/src/jev/questions.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { stopwatch } from "../../../packages/core/src/time.ts";
import { newCredential } from "../credentials/key.ts";
import { HttpJev } from "./client.ts";
import { DEFAULTS, type Model } from "./model.ts";

/** The right option is not the first, toward which the model leans. */
const question: ChoiceQuestion = {
  type: "choice",
  instructions: "Which word does the state ask for?",
  criteria: { OTHER: "Another word", PONG: "The word PONG" },
};

/** Checks that the model answers, and answers sensibly. No page is in the question, and `local` sends nothing. */
export async function ping({ jev }: Pick<Model, "jev">, signal?: AbortSignal): Promise<{ model: string; ms: number }> {
  if (!jev) return { model: "local", ms: 0 };
  const elapsed = stopwatch();
  const { model, answers } = await jev.ask({ state: "Reply with PONG.", questions: { ping: question } }, signal);
  if (answers.ping.choice !== "PONG")
    throw new JevtabError("model_invalid_response", `The model ${model} gave the wrong answer to a trivial question.`);
  return { model, ms: elapsed() };
}

/** Checks a key before it replaces the stored one. */
export async function checkKey(key: string, address?: string, signal?: AbortSignal): Promise<void> {
  await ping(
    { jev: new HttpJev({ credential: () => newCredential(key, address), timeout_s: DEFAULTS.timeout_s }) },
    signal,
  );
}
